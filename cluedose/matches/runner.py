"""What a match and a tournament have in common while they are played."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Runner(ABC, Generic[Result]):
    story = ""  # of a replay

    @abstractmethod
    def play(self, progress: bool) -> None: ...

    @abstractmethod
    def result(self) -> Result:
        """The result so far, which can be had at any time."""

    def finish(self, progress: bool) -> Result:
        try:
            self.play(progress)
        except KeyboardInterrupt:
            print(self.result())
            raise
        print(self.story, end="")
        return self.result()
