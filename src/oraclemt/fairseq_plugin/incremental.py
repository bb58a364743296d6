"""A fairseq transformer's decoder, one token at a time and without dropout.

fairseq's own incremental mode copies its cache at each token, projects queries, keys and values
apart, and under autocast converts the cache again. That made a roll-in cost more than training.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import linear

from oraclemt.errors import InputError

_EXTRAS_OF_LAYER = ("attn_ln", "c_attn", "ffn_layernorm", "w_resid")
_EXTRAS = ("adaptive_softmax", "layernorm_embedding", "project_in_dim", "project_out_dim")


def require_plain(decoder: Any, name: object) -> None:
    extras = [each for each in _EXTRAS if getattr(decoder, each) is not None]
    extras += [each for each in _EXTRAS_OF_LAYER if getattr(decoder.layers[0], each) is not None]
    if extras:
        raise InputError(
            f"{name} has {extras[0]}, so it cannot continue prefixes. Use a plain one."
        )


class IncrementalDecoder:
    def __init__(self, decoder: Any, encoded: Any) -> None:
        require_plain(decoder, "The model")
        self._decoder, self._output = decoder, _Linear(decoder.output_projection)
        source = encoded["encoder_out"][0].transpose(0, 1)  # (B, S, D)
        self._padding = encoded["encoder_padding_mask"][0][:, None, None]
        self._layers = [_Layer(layer, source) for layer in decoder.layers]

    def next_logits(self, history: Tensor) -> Tensor:
        decoder, step = self._decoder, history.size(1) - 1
        x = decoder.embed_scale * decoder.embed_tokens(history[:, -1])
        x += decoder.embed_positions(history, incremental_state={})[:, -1]
        with torch.autocast("cpu", enabled=False):
            for layer in self._layers:
                x = layer(x, step, self._padding)
            return self._output(decoder.layer_norm(x) if decoder.layer_norm else x)

    def keep(self, rows: Tensor) -> None:
        self._padding = self._padding[rows]
        for layer in self._layers:
            layer.keep(rows)


class _Linear:
    """Several projections of one input as one, in autocast's type if that is on."""

    def __init__(self, *modules: Any) -> None:
        self._weight = torch.cat([module.weight for module in modules])
        self._bias = None if modules[0].bias is None else torch.cat([m.bias for m in modules])
        if torch.is_autocast_cpu_enabled():
            self._weight = self._weight.to(torch.get_autocast_cpu_dtype())
            self._bias = None if self._bias is None else self._bias.to(self._weight)

    def __call__(self, x: Tensor) -> Tensor:
        return linear(x.to(self._weight), self._weight, self._bias).to(x)


class _Layer:
    def __init__(self, layer: Any, source: Tensor) -> None:
        self._layer, own, cross = layer, layer.self_attn, layer.encoder_attn
        self._heads, self._scaling = own.num_heads, own.scaling
        self._own_in = _Linear(own.q_proj, own.k_proj, own.v_proj)
        self._own_out, self._cross_out = _Linear(own.out_proj), _Linear(cross.out_proj)
        self._cross_in, self._up, self._down = map(_Linear, (cross.q_proj, layer.fc1, layer.fc2))
        # Keys and values as (2, B, heads, length, D / heads)
        projected = _Linear(cross.k_proj, cross.v_proj)(source).unflatten(2, (2, self._heads, -1))
        self._source = projected.permute(2, 0, 3, 1, 4).contiguous()
        self._said = torch.empty_like(self._source)

    def __call__(self, x: Tensor, step: int, padding: Tensor) -> Tensor:
        layer = self._layer
        blocks: tuple[tuple[Any, Callable[[Tensor], Tensor]], ...] = (
            (layer.self_attn_layer_norm, lambda y: self._attend_to_prefix(y, step)),
            (layer.encoder_attn_layer_norm, lambda y: self._attend_to_source(y, padding)),
            (layer.final_layer_norm, lambda y: self._down(layer.activation_fn(self._up(y)))),
        )
        for norm, block in blocks:
            x = x + block(norm(x)) if layer.normalize_before else norm(x + block(x))
        return x

    def keep(self, rows: Tensor) -> None:
        self._source, self._said = self._source[:, rows], self._said[:, rows]

    def _attend_to_prefix(self, x: Tensor, step: int) -> Tensor:
        projected = self._own_in(x).unflatten(1, (3, self._heads, -1))
        if step == self._said.size(3):
            self._said = self._said.repeat(1, 1, 1, 2, 1)
        self._said[:, :, :, step] = projected[:, 1:].transpose(0, 1)
        return self._own_out(self._attend(projected[:, 0], self._said[:, :, :, : step + 1]))

    def _attend_to_source(self, x: Tensor, padding: Tensor) -> Tensor:
        query = self._cross_in(x).unflatten(1, (self._heads, -1))
        return self._cross_out(self._attend(query, self._source, padding))

    def _attend(self, query: Tensor, memory: Tensor, padding: Tensor | None = None) -> Tensor:
        scores = (query[:, :, None] * self._scaling) @ memory[0].transpose(2, 3)
        if padding is not None:
            scores.masked_fill_(padding, -torch.inf)
        return (scores.softmax(3) @ memory[1]).flatten(1)
