import re

import yaml

from oraclemt.project import PROJECT


def write_examples(folder):
    """Save the files that docs/extending.md shows, and return its `systems`."""
    page = (PROJECT / "docs" / "extending.md").read_text()
    for name, code in re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", page):
        (folder / name).write_text(code)
    return yaml.safe_load(re.findall(r"(?s)```yaml\n(.*?)```", page)[0])["systems"]
