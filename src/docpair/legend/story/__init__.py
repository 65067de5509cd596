"""Read a trace for its point: what kind of operation it is, what to colour, and what to say."""

from docpair.legend.model import Step
from docpair.legend.story import computed, indexed, moves, parts
from docpair.legend.story.model import Story, links


def tell(step: Step) -> Story:
    story = Story.blank(step)
    story.second_claims = tell(step.second).claims if step.second else None
    first, data = story.step.outputs[0], story.data()
    if not first.size and len(step.outputs) == 1:
        story.lesson = f"{first.name} is empty: an axis of length 0 holds no elements."
    elif not data:
        _without_origins(story)
    elif first.part and len(data) == len(step.outputs) == 1:
        computed.tell_parts(story, story.inputs[data[0]])
    elif indexed.update(story) or indexed.gather(story) or indexed.scatter(story):
        pass
    elif not all(output.relation == "copy" and all(len(cell) < 2 for cell in links(output)) for output in step.outputs):
        computed.tell(story)
    elif len(data) == len(step.outputs) == 1:
        moves.tell(story, data[0])
    else:
        parts.tell(story)
    indexed.tint_masks(story)
    if data and step.inputs[data[0]].dtype != first.dtype:
        story.inputs[data[0]].shows_dtype = story.outputs[0].shows_dtype = True
    return story


def _without_origins(story: Story) -> None:
    if any(output.origins is None for output in story.step.outputs):
        story.lesson = "Where these elements came from could not be verified, so only values and shapes are shown."
    else:
        story.follow_origins()
        story.lesson = f"No element of {story.step.outputs[0].name} comes from the values that went in."
