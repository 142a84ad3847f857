"""Drive Microsoft's Python runtime for the benchmarks, which start this and time its replies.

peer.py run FILE    For each line read, run the workflow and print its last output.
peer.py load FILE   For each line read, load the workflow and print its name.

It prints `ready` once its imports and set-up are done, so that they are never timed.
"""

import argparse
import asyncio
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from agent_framework import Workflow
from agent_framework_declarative import WorkflowFactory

PACKAGE = "agent-framework-declarative"
VERSION = "1.5.1"
MAX_SUPERSTEPS = 100_000


def load(file: Path) -> Workflow:
    factory = WorkflowFactory(max_iterations=MAX_SUPERSTEPS)
    return factory.create_workflow_from_yaml_path(file)


async def last_output(workflow: Workflow) -> object:
    result = await workflow.run("")
    return result.get_outputs()[-1]


def serve(work: Callable[[], object]) -> None:
    print("ready", flush=True)
    for _ in sys.stdin:
        print(work(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["run", "load"])
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    if (found := version(PACKAGE)) != VERSION:
        sys.exit(f"{PACKAGE} is at {found}, and the benchmarks are for {VERSION}")

    if arguments.task == "load":
        serve(lambda: load(arguments.file).name)
    else:
        workflow = load(arguments.file)
        with asyncio.Runner() as runner:
            serve(lambda: runner.run(last_output(workflow)))


if __name__ == "__main__":
    main()
