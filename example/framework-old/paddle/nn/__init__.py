__all__ = ["Scale"]


class Scale:
    """
    Multiply the input by a fixed factor.

    Args:
        factor (float, optional): The factor. Default: 1.0.

    Examples:
        .. code-block:: python

            >>> import paddle
            >>> paddle.nn.Scale(3.0).forward(paddle.to_tensor([1.0])).tolist()
            [3.0]
    """

    def __init__(self, factor=1.0):
        self.factor = factor

    def forward(self, x):
        """
        Apply the layer.

        Args:
            x (Tensor): The input.
        """
