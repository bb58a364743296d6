"""A real single-node Slurm with one pretended GPU, in namespaces of its own.

It sees only loopback, leaves the machine's own /etc/slurm and /run alone, and dies with its shell.
"""

import subprocess
from contextlib import contextmanager
from pathlib import Path

PROGRAMS = ("slurmctld", "slurmd", "sbatch", "munged", "unshare", "nsenter", "ip")

_SETTINGS = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=cred_expire=5
SlurmUser=root
StateSaveLocation=/run/state
SlurmdSpoolDir=/run/spool
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=2
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=16 RealMemory=128000 Gres=gpu:1
PartitionName=all Nodes=localhost Default=YES State=UP
"""
_START = """
set -e
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # glibc resolves no name while 127.0.0.1 is the only address
hostname localhost
mount -t tmpfs -o mode=755 none /run
mount --bind "$1" /etc/slurm
mkdir /run/munge /run/state /run/spool
mknod /run/gpu0 c 1 3
mungekey --keyfile /run/munge/key
munged --force --key-file /run/munge/key --log-file /run/munge/log --seed-file /run/munge/seed
slurmctld -D >"$1/slurmctld.log" 2>&1 &
slurmd -D >"$1/slurmd.log" 2>&1 &
timeout 60 sh -c 'until sinfo --noheader | grep -q idle; do sleep 0.2; done'
echo ready
read -r end
"""


@contextmanager
def running_slurm(folder):
    """Gives the words that run a command on the cluster's submit host."""
    (folder / "slurm.conf").write_text(_SETTINGS)
    (folder / "gres.conf").write_text("Name=gpu File=/run/gpu0\n")
    spaces = ["--net", "--mount", "--uts", "--pid"]
    command = ["unshare", *spaces, "--mount-proc", "--kill-child", "sh", "-c", _START, "-", folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as holder:
        assert holder.stdout.readline() == "ready\n", f"see the logs in {folder}"
        (shell,) = Path(f"/proc/{holder.pid}/task/{holder.pid}/children").read_text().split()
        # The inherited folder lies on the outer mount, and no rename crosses mounts.
        enter_anew = ["sh", "-c", 'cd "$(pwd -P)" && exec "$@"', "-"]
        yield ["nsenter", "--target", shell, *spaces, "--wd=.", *enter_anew]
