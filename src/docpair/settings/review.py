"""The `[review]` table."""

from typing import NamedTuple


class GuideReviewers(NamedTuple):
    """Who may fill each role. A role with no names is open to anyone."""

    peer: tuple[str, ...] = ()
    engineering: tuple[str, ...] = ()
    product: tuple[str, ...] = ()


class ReviewSettings(NamedTuple):
    max_comments: int = 30
    framework: str = "PaddlePaddle/Paddle"
    docs: str = "PaddlePaddle/docs"
    campaigns: tuple[str, ...] = ()
    campaign_reviewers: tuple[str, ...] = ()
    branch: str = "develop"
    guide_labels: tuple[str, ...] = ("API Guide",)
    guide_reviewers: GuideReviewers = GuideReviewers()
