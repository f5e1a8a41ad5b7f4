"""A class of visitors on loopback, speaking Streamlit's protocol as their browsers would."""

import asyncio
import json
import random
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from scripts.harness import Server, serve

from .limits import resident_megabytes, serve_at_the_limits

VISITORS, TRAINERS, EDITS, PAUSE_SECONDS, RERUNS = 30, 3, 8, 5, 2_000


class Visitor:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection, self.tab, self.token, self.edits = connection, "", "", 1
        self.progress_reports = 0

    async def arrive(self) -> None:
        await self.rerun()
        await self.rerun({"kind": "OpenAddress", "query": "example=lihang-boxes", "number": 1})

    async def train(self) -> None:
        """Open the server's own problem on the Train page, and train until cancelled."""
        await self.rerun()
        await self.rerun({"kind": "OpenAddress", "query": "trained=1", "number": 1}, "learn")

    async def rerun(self, action: dict[str, object] | None = None, page: str = "") -> str:
        """Run the page to its end, and return the scene that its player was given."""
        request, scene = BackMsg(), ""
        request.rerun_script.page_name = page
        if action is not None:
            outbox = {
                "connection": self.token,
                "attempt": self.edits,
                "actions": [{**action, "seen": 0}],
            }
            request.rerun_script.widget_states.widgets.add(
                id=self.tab, json_value=json.dumps({"outbox": outbox})
            )
        await self.connection.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.connection.recv(decode=False))
            if message.WhichOneof("type") == "script_finished" and scene:
                return scene
            self.progress_reports += message.delta.new_element.HasField("progress")
            component = message.delta.new_element.bidi_component
            if component.component_name == "hmmviz_tab" and action is None:
                self.tab, self.token = component.id, json.loads(component.json)["connection"]
                return ""
            if component.component_name == "hmmviz_player":
                scene = component.bytes.decode().split("\n")[1]

    async def edit(self, offset: int) -> float:
        """Give π(box3) a value of this visitor's own, check the answer, and return the seconds."""
        self.edits += 1
        value = 0.396 + (offset * EDITS + self.edits) % 800 / 100_000
        place = {
            "kind": "TypeInCell",
            "table": "start",
            "guess": False,
            "row": None,
            "column": "box3",
        }
        began = time.perf_counter()
        scene = await self.rerun({**place, "number": self.edits, "text": f"{value:.5f}"})
        seconds = time.perf_counter() - began
        # By hand: P* = π · 0.7 · 0.5 · 0.3 · 0.5 · 0.7.
        answer = json.loads(scene)["answer"][1]["text"]
        if abs(float(answer.split()[-1]) - 0.03675 * value) > 1e-5:
            raise AssertionError(f"π = {value} was answered with {answer}")
        return seconds


@asynccontextmanager
async def visit(server: Server) -> AsyncIterator[Visitor]:
    address = server.url.replace("http", "ws") + "/_stcore/stream"
    async with connect(
        address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None
    ) as connection:
        yield Visitor(connection)


async def lesson(visitor: Visitor, seat: int, delay: float) -> list[float]:
    began, seconds = time.perf_counter() + delay, []
    for k in range(EDITS):
        await asyncio.sleep(began + k * PAUSE_SECONDS - time.perf_counter())
        seconds.append(await visitor.edit(seat))
    return seconds


async def lessons(visitors: list[Visitor]) -> list[float]:
    moments = random.Random(0)
    each = (lesson(v, seat, moments.uniform(0, PAUSE_SECONDS)) for seat, v in enumerate(visitors))
    return [seconds for times in await asyncio.gather(*each) for seconds in times]


def percentile_95(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=20)[-1]


async def crowd(server: Server) -> None:
    async with visit(server) as visitor:
        await visitor.arrive()
        await visitor.edit(0)
        alone = []
        for _ in range(40):
            await asyncio.sleep(0.25)
            alone.append(await visitor.edit(0))
    lone = percentile_95(alone)
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(visit(server)) for _ in range(VISITORS)]
        await asyncio.gather(*(visitor.arrive() for visitor in visitors))
        spread = await lessons(visitors)
        together = await asyncio.gather(*(v.edit(seat) for seat, v in enumerate(visitors)))
        trainers = [await stack.enter_async_context(visit(server)) for _ in range(TRAINERS)]
        trainings = [asyncio.create_task(trainer.train()) for trainer in trainers]
        await asyncio.sleep(10)
        beside_training = await lessons(visitors[TRAINERS:])
        if not all(trainer.progress_reports > EDITS for trainer in trainers):
            raise AssertionError("The trainers were not training.")
        for training in trainings:
            training.cancel()
    print("| 95th percentile of an edit | Target | Over a lone visitor's | Class / alone |")
    print("|---|---|---|---|")
    for name, target, seconds in (
        ("each every five seconds", "≤ 5", spread),
        (f"the same, {TRAINERS} of them training at the limits", "≤ 5", beside_training),
        ("all in the same instant", "none", together),
    ):
        high = percentile_95(list(seconds))
        times = f"{1000 * high:.0f} / {1000 * lone:.0f} ms"
        print(f"| {VISITORS} visitors, {name} | {target} | {high / lone:.1f} | {times} |")


async def memory(server: Server) -> None:
    sizes = []
    async with visit(server) as visitor:
        await visitor.arrive()
        for k in range(1, RERUNS + 1):
            await visitor.edit(0)
            if k % 400 == 0:
                sizes.append(f"{resident_megabytes(server):.0f}")
    print(f"\nResident MB after every 400 of {RERUNS:,} reruns: {', '.join(sizes)}")


def main() -> None:
    with serve_at_the_limits() as server:
        asyncio.run(crowd(server))
    with serve() as server:
        asyncio.run(memory(server))


if __name__ == "__main__":
    main()
