def flip(x, axis, name=None):
    """
    Reverse the order of the elements along some axes.

    Args:
        x (Tensor): The tensor to reverse. Its data type is float32, float64, int32 or int64.
        axis (int|list|tuple): The axes to reverse. A negative one counts from the end.
        name (str, optional): A name for the result. Default: None.

    Returns:
        Tensor, with the shape and data type of ``x``.

    Examples:
        .. code-block:: python

            >>> import paddle
            >>> paddle.flip(paddle.to_tensor([1, 2, 3]), 0).tolist()
            [3, 2, 1]
    """


def roll(x, shifts, axis=None, name=None):
    """
    Move the elements along an axis. Those that leave one end come back at the other.

    Args:
        x (Tensor): The tensor to shift, with at least 1 dimension. Its data type is float32, float64, int32 or int64.
        shifts (int): How many places each element moves. A negative number moves it backwards.
        axis (int, optional): The axis to move along. Default: None, which treats ``x`` as flat.
        name (str, optional): A name for the result. Default: None.

    Returns:
        Tensor, with the shape and data type of ``x``.

    Examples:
        .. code-block:: python

            >>> import paddle
            >>> paddle.roll(paddle.to_tensor([1, 2, 3]), 1).tolist()
            [3, 1, 2]
    """


def tile(x, repeat_times, name=None):
    """
    Lay copies of a tensor side by side.

    Args:
        x (Tensor): The tensor to copy. Its data type is float32, float64, int32 or int64.
        repeat_times (list|tuple): The number of copies along each axis.
        name (str, optional): A name for the result. Default: None.

    Returns:
        Tensor, with the shape and data type of ``x``.

    Examples:
        .. code-block:: python

            >>> import paddle
            >>> paddle.tile(paddle.to_tensor([1, 2]), [2]).tolist()
            [1, 2, 1, 2]
    """
