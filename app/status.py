"""How the accounts and bots stand, for `doggerel status` and the health endpoint."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlalchemy import Connection

from doggerel.app.workshop import Workshop
from doggerel.config.loader import BotConfig
from doggerel.core import reports
from doggerel.core.inbox import ACCOUNT_TROUBLE
from doggerel.core.slots import NONE_APPROVED
from doggerel.core.store import backups, ledger, outbox, status

PATIENCE = 600
"""Seconds that a post may be overdue before the operator is asked to look."""


@dataclass
class Stuck:
    post: int
    bot: str
    channel: str
    reason: str


@dataclass
class AccountStatus:
    account: str
    last_post: datetime | None
    next_post: datetime | None
    sent: int
    queue: int
    cancelled: int
    failed: list[Stuck]
    unknown: list[Stuck]
    dropped: dict[str, int]
    """Mentions that got no answer, by reason."""
    spend: str
    problems: list[str] = field(default_factory=list)


@dataclass
class BotStatus:
    bot: str
    next_post: datetime | None
    approved: int | None
    """Pieces in the review queue; None for a bot that isn't reviewed."""
    rejected: dict[str, int]
    """Drafts that were drawn again, by reason."""
    refused: dict[str, int]
    problems: list[str]


@dataclass
class Status:
    accounts: list[AccountStatus]
    bots: list[BotStatus]
    problems: list[str]
    """All of them, the accounts' and bots' too."""


def gather(workshop: Workshop) -> Status:
    config, now = workshop.config, workshop.composer.clock()
    with workshop.composer.database.read() as connection:
        approved = status.approved(connection)
        bots = [_bot(connection, bot, now, approved.get(bot.name, 0)) for bot in config.bots.values()]
        totals = status.by_account(connection)
        # One that has left the config may still have posts waiting.
        left = [name for name, total in totals.items() if total.states.keys() - {"sent", "cancelled"}]
        accounts = [
            _account(connection, workshop, name, totals.get(name, status.Totals()), bots)
            for name in dict.fromkeys([*config.accounts, *left])
        ]
        problems = [ledger.recall(connection, ledger.STORE, "config trouble")]
        problems += [f"erasure has not yet reached the backup {path}" for path in backups.behind(connection)]
    problems += [f"{account.account}: {problem}" for account in accounts for problem in account.problems]
    problems += [f"{bot.bot}: {problem}" for bot in bots for problem in bot.problems]
    return Status(accounts, bots, [problem for problem in problems if problem])


def _bot(connection: Connection, bot: BotConfig, now: datetime, approved: int) -> BotStatus:
    problems = [trouble] if (trouble := reports.trouble_of(connection, bot.name)) else []
    is_scheduled = bot.schedule and bot.settings.accounts
    if bot.settings.review:
        problems = [problem for problem in problems if NONE_APPROVED not in problem]
        if is_scheduled and not approved:
            problems.append(f"{NONE_APPROVED}, so slots post nothing; run `doggerel review {bot.name}`")
    return BotStatus(
        bot=bot.name,
        next_post=bot.schedule.after(now).astimezone(bot.timezone) if bot.schedule and is_scheduled else None,
        approved=approved if bot.settings.review else None,
        rejected=reports.counted(connection, "rejected", bot.name),
        refused=reports.counted(connection, "refused", bot.name),
        problems=problems,
    )


def _account(
    connection: Connection, workshop: Workshop, name: str, totals: status.Totals, bots: list[BotStatus]
) -> AccountStatus:
    config = workshop.config
    own = [bot for bot in bots if bot.bot in config.bots and name in config.bots[bot.bot].settings.accounts]
    stuck: dict[str, list[Stuck]] = {"failed": [], "unknown": []}
    queue = sum(totals.states.get(state, 0) for state in ("pending", "sending"))
    for row in outbox.troubled(connection, name):
        stuck[row.state].append(Stuck(row.post_id, row.bot, row.channel, row.reason))
    problems = [f"{len(rows)} {state}; see `doggerel outbox --help`" for state, rows in stuck.items() if rows]
    if name in config.accounts and (trouble := ledger.recall(connection, ACCOUNT_TROUBLE, name)):
        problems.append(trouble)
    if totals.waiting_since and workshop.now - totals.waiting_since > PATIENCE:
        problems.append(f"posts are waiting: {totals.waiting_for}")
    elif totals.oldest_due and workshop.now - totals.oldest_due > PATIENCE:
        problems.append("posts are overdue; is the service running?")
    return AccountStatus(
        account=name,
        last_post=datetime.fromtimestamp(totals.last_sent, UTC).replace(microsecond=0)
        if totals.last_sent
        else None,
        next_post=min((bot.next_post for bot in own if bot.next_post), default=None),
        sent=totals.states.get("sent", 0),
        queue=queue,
        cancelled=totals.states.get("cancelled", 0),
        failed=stuck["failed"],
        unknown=stuck["unknown"],
        dropped=reports.counted(connection, "dropped", name),
        spend=workshop.link(name).adapter.spending() if name in config.accounts else "",
        problems=problems,
    )
