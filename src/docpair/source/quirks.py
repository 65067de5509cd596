"""What the framework does while it is built or imported, which no statement in its modules shows."""

# Made by the build. A checkout lacks them, so their absence proves nothing.
GENERATED_MODULES = frozenset({"paddle.version", "paddle.cuda_env", "paddle.base.libpaddle", "paddle.base.proto"})
GENERATED_ENDINGS = ("_pb2", ".generated_tensor_methods_patch", ".generated_methods_patch")
# Star-imported by the package, and holds only environment settings.
SETTINGS_MODULE = "paddle.cuda_env"

# Compiled modules, and where a wheel keeps their stubs.
STUBS = {"paddle.base.libpaddle": "paddle._typing.libs.libpaddle"}

# Compiled operators. Those that are APIs get their docstring and signature from the docs module.
OPERATORS = "paddle._C_ops"
OPERATOR_DOCS = "paddle._paddle_docs"
OPERATOR_DOCS_CALL = "add_doc_and_signature"
# A generated module lists the operators that are then set on each of these.
OPERATOR_LISTS = "paddle.base.dygraph.generated_tensor_methods_patch"
OPERATOR_HOMES = {
    "paddle": "funcs_map",
    "paddle.tensor": "methods_map",
    "paddle.Tensor": "methods_map",
    "paddle.nn.functional": "nn_funcs_map",
}
# Later builds have one list for all homes, of (home, name, function).
OPERATOR_TABLE = "_all_method_op_map"
# Appends its second argument to the docstring of its first.
APPEND_DOC_CALL = "add_sample_code"

# Tensor is compiled. Its methods are the functions that these modules list, and then those of the stub.
TENSOR = "paddle.Tensor"
TENSOR_STUB = "paddle/tensor/tensor.pyi"
TENSOR_FUNCTIONS = ("paddle.tensor", "tensor_method_func")
# Listed there, but the compiled property of that name stays.
TENSOR_NATIVE = frozenset({"shape"})
TENSOR_PATCHES = (
    ("paddle.base.dygraph.tensor_patch_methods", "monkey_patch_tensor"),
    ("paddle.base.dygraph.math_op_patch", "monkey_patch_math_tensor"),
)
TENSOR_TABLE = ("paddle.tensor.manipulation", "__METHODS")

# Its functions assign the data types to the package.
DTYPES = "paddle.framework.dtype"

# Classes that other modules add methods to.
PATCHED_CLASSES = frozenset({"paddle.base.framework.Variable"})
# Its `__getattr__` serves only what a subclass assigned or registered by name.
PLAIN_GETATTR = frozenset({"paddle.nn.layer.layers.Layer"})

# Since 3.0 importing the package runs this function, whose assignments replace the static graph's classes.
IR_SWITCH = ("paddle.pir_utils", "_switch_to_pir_")
IR_SWITCH_CALL = "_switch_to_pir()"
IR_SWITCHED = frozenset({"paddle.static", "paddle.base"})
# Placeholders that importing replaces with the functions of the default backend.
REPLACED_MODULES = {"paddle.audio.backends.backend": "paddle.audio.backends.wave_backend"}
# Other modules take their functions from one backend or another, by the build. Those for the CPU are stubs.
FULLER_BACKENDS = {"paddle.device.cpu": "paddle.device.cuda"}

# These decorators fill in a docstring's `${…}` from the compiled operator.
TEMPLATE_DECORATORS = frozenset({"templatedoc", "autodoc"})
NO_PYTHON = frozenset({"paddle/include/", "paddle/libs/"})
# Not for users, whatever their `__all__` says; the last two hold no Python.
INTERNAL_PACKAGES = frozenset({"paddle.base", "paddle.fluid", "paddle.include", "paddle.libs"})

# They have an `__all__`, but `import paddle` does not load them, so the official build never sees it.
NEVER_IMPORTED = frozenset(
    {
        "paddle.api_tracer",
        "paddle.cost_model",
        "paddle.device.custom_device",
        "paddle.device.gpgpu_backend",
        "paddle.distributed.fsdp",
        "paddle.incubate.distributed.fleet.fleet_util",
        "paddle.incubate.distributed.fleet.utils",
        "paddle.quantization.observers",
        "paddle.quantization.quanters",
    }
)
