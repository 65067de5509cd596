"""A quick way to make named tuples, for the few kinds of which a check makes tens of thousands."""

# `record(Span, (start, end))` takes half the time of `Span(start, end)`. It wants every field, and checks nothing.
record = tuple.__new__
