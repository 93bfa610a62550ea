"""Makes models ready in the background, for a front end whose checks must not wait for a download."""

import threading
from collections import deque
from collections.abc import Callable, Hashable

from korrektur.errors import KorrekturError
from korrektur.progress import Progress

Prepare = Callable[[Progress], object]


class AwaitedError(KorrekturError):
    """The model is on its way. One that `is_imminent` needs no download."""

    def __init__(self, *, is_imminent: bool) -> None:
        super().__init__("it is being prepared" if is_imminent else "it is being downloaded")
        self.is_imminent = is_imminent


class Arrivals:
    """All of it is called on the thread that checks, which sees a model arrive only when it calls `admit`.

    One model is downloaded at a time, and beside it one that needs no download is prepared. There is no queue: the
    others are asked for again in the next `round`, so none is fetched that no open document wants any more.
    """

    def __init__(self, progress: Progress, wake: Callable[[], None]) -> None:
        """Both are called on other threads, `wake` when there is news."""
        self.round = 0
        self._progress = progress
        self._wake = wake
        self._under_way: dict[Hashable, bool] = {}  # whether each is a download
        self._ended: deque[tuple[Hashable, Exception | None]] = deque()
        self._failed: dict[Hashable, Exception | None] = {}  # with the error, until that has been raised

    @property
    def has_news(self) -> bool:
        return bool(self._ended)

    def admit(self) -> None:
        self.round += 1
        while self._ended:
            key, error = self._ended.popleft()
            del self._under_way[key]
            if error:
                self._failed[key] = error

    def require(
        self, key: Hashable, is_ready: Callable[[], bool], downloads: Callable[[], bool], prepare: Prepare
    ) -> None:
        """Raises unless the model is ready. One that has been missed arrives as news, whoever made it ready."""
        if key in self._under_way:
            raise AwaitedError(is_imminent=not self._under_way[key])
        if error := self._failed.get(key):
            self._failed[key] = None
            raise error
        if key not in self._failed and is_ready():
            return
        is_download = downloads()
        if is_download not in self._under_way.values():
            self._failed.pop(key, None)
            self._under_way[key] = is_download
            threading.Thread(target=self._run, args=(key, prepare), name="preparer", daemon=True).start()
        raise AwaitedError(is_imminent=not is_download)

    def _run(self, key: Hashable, prepare: Prepare) -> None:
        shares: dict[str, float] = {}

        def progress(task: str, share: float) -> None:
            shares[task] = share
            self._progress(task, share)

        failure: Exception | None = KorrekturError("an internal error; the server's log has the details")
        try:
            prepare(progress)
            failure = None
        except Exception as error:
            failure = error
        finally:  # a panic in a compiled library is no `Exception`
            for task in [task for task, share in shares.items() if share < 1]:
                self._progress(task, 1)
            self._ended.append((key, failure))
            self._wake()
