"""Fill marked passages with what a translator or a model wrote, once it has passed the guard.

`work` lists the passages, `po` and `asking` get their answers, `guard` judges an answer as text, and `landing` puts
it on its pages and proves that nothing else has changed.
"""
