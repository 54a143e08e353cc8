"""One account at work: its listening thread and its courier."""

import logging
import threading
import time
from concurrent.futures import Future

from doggerel.app.workshop import Workshop
from doggerel.core import slots
from doggerel.core.adapter import Outgoing
from doggerel.core.composer import Mark, destinations
from doggerel.core.courier import Courier
from doggerel.core.engine import Engine
from doggerel.core.errors import DoggerelError
from doggerel.core.events import Event, Joined
from doggerel.core.gate import Gate
from doggerel.core.store import outbox, posts
from doggerel.core.store.database import Record

log = logging.getLogger(__name__)

RESTART_SECONDS = 10


class Station:
    def __init__(self, workshop: Workshop, engine: Engine, name: str, dry_run: bool = False) -> None:
        """The caller holds the account's locks, but in a dry run."""
        self._workshop = workshop
        self._engine = engine
        self._inbox = workshop.inbox(name, workshop.config.account(name))
        self._inbox.hear = self._hear
        self.link = workshop.link(name, self._inbox)
        composer = workshop.composer
        send = self._rehearse if dry_run else self.link.adapter.send
        self.courier = Courier(composer.database, self.link, composer.clock, self._objection, send)
        self._stopping = threading.Event()
        self._earlier: threading.Thread | None = None
        self._sending = threading.Thread(target=self._send, name=f"send {name}", daemon=True)
        self._listening = threading.Thread(target=self._listen, name=f"listen {name}", daemon=True)

    def start(self, listen: bool = True, after: Station | None = None) -> None:
        """`after` is the station that a reload replaced by this one."""
        self._earlier = after._sending if after else None
        self._sending.start()
        if listen:
            self._listening.start()

    def _send(self) -> None:
        # A slow send of the old courier's would look like one that a crash cut short.
        if self._earlier and self._earlier.is_alive():
            self._earlier.join()
        self.courier.run()

    def introduce(self) -> None:
        """A reload may have made a bot use speech in channels that it has already joined."""
        for channel in self.link.account.channel_names:
            self._engine.hear(self.link, Joined(channel))

    def _listen(self) -> None:
        while not self._stopping.is_set():
            try:
                self.link.adapter.listen(self._stopping)
            except Exception as error:  # one account's adapter must not take the others down
                self._inbox.report(f"listening failed: {error}")
                log.debug("%s", self.link.name, exc_info=not isinstance(error, DoggerelError))
            self._stopping.wait(RESTART_SECONDS)

    def _hear(self, event: Event) -> Future[None]:
        if isinstance(event, Joined):
            self.courier.hurry()
        return self._engine.hear(self.link, event)

    def _rehearse(self, post: Outgoing) -> str:
        log.info("%s would send: %s", self.link.name, post.text)
        return ""

    def _objection(self, delivery: Record) -> str | None:
        """A post may have waited through a reload, a hush, or people joining the channel."""
        bot = self._workshop.setup.bots.get(delivery.bot)
        if bot is None or delivery.occasion in posts.NOTICES:
            return None
        if self._engine.policy.is_hushed(self.link, delivery.channel):
            return "the channel is hushed"
        is_unasked = delivery.channel and delivery.occasion == "slot"
        to = destinations(bot, [self.link]) if is_unasked else []
        here = [each for each in to if each.target.channel == delivery.channel]
        present = here[0].target.present if here else frozenset()
        reason = Gate(block=bot.block, allow=bot.allow, present=present).reject(delivery.text)
        if reason and here and self._is_whole_post(delivery):
            composer = self._workshop.composer
            composer.publish(
                lambda: slots.entries(composer, bot, here), Mark("redraws", delivery.key, delivery.due)
            )
            return f"another was drawn in its place: {reason}"
        return reason and f"the gate held it back: {reason}"

    def _is_whole_post(self, delivery: Record) -> bool:
        with self._workshop.composer.database.read() as connection:
            parts = outbox.of_post(connection, delivery.post_id)
        return (
            sum((part.account, part.channel) == (delivery.account, delivery.channel) for part in parts) == 1
        )


def stop_all(stations: list[Station], seconds: float = 5) -> None:
    """A send under way gets a moment to end before its connection closes; past that, it is left in doubt."""
    for station in stations:
        station.courier.stop()
    _join([station._sending for station in stations], seconds / 2)
    for station in stations:
        station._stopping.set()
    _join([thread for station in stations for thread in (station._listening, station._sending)], seconds / 2)


def _join(threads: list[threading.Thread], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for thread in threads:
        if thread.is_alive():
            thread.join(max(deadline - time.monotonic(), 0))
