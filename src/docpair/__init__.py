"""A toolchain for PaddlePaddle's bilingual API documentation."""

__version__ = "0.2.0"
