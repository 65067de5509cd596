"""Check requests and responses against GitHub's OpenAPI description (npm: @octokit/openapi)."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft4Validator
from jsonschema.exceptions import best_match

FILLERS = {"date-time": "2024-01-01T00:00:00Z", "uri": "https://example.invalid/"}


class Mismatch(Exception):
    """A message is not what the description allows."""


@cache
def load(path):
    return Description(json.loads(Path(path).read_bytes())) if path else Unchecked()


class Unchecked:
    """Stands in where the description is not installed: every message passes as it is."""

    def check_request(self, method, template, args, query, body):
        pass

    def success(self, method, template):
        return 200

    def complete_response(self, method, template, status, value):
        return value


class Description:
    def __init__(self, document):
        self.document = document
        self.expanded = {}

    @cache  # noqa: B019 (one description lives as long as the tests)
    def operation(self, method, template):
        """Return the operation with its references expanded. A KeyError means that GitHub has no such one."""
        return self.expand(self.document["paths"][template][method.lower()])

    def expand(self, node):
        """Inline references, and turn OpenAPI's `nullable` into JSON Schema."""
        if isinstance(node, list):
            return [self.expand(item) for item in node]
        if not isinstance(node, dict):
            return node
        if isinstance(reference := node.get("$ref"), str):
            if reference not in self.expanded:
                target = self.document
                for key in reference.split("/")[1:]:
                    target = target[key]
                self.expanded[reference] = self.expand(target)
            return self.expanded[reference]
        node = {key: self.expand(value) for key, value in node.items() if key not in ("example", "examples")}
        return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", None) is True else node

    def success(self, method, template):
        return int(min(self.operation(method, template)["responses"]))

    def parameters(self, method, template):
        return self.operation(method, template).get("parameters", [])

    def check_request(self, method, template, args, query, body):
        for place, given in (("path", args), ("query", query)):
            known = {item["name"]: item for item in self.parameters(method, template) if item["in"] == place}
            missing = {name for name, item in known.items() if item.get("required")} - given.keys()
            if wrong := missing | (given.keys() - known.keys()):
                raise Mismatch(f"missing or unknown {place} parameters: {sorted(wrong)}")
            for name, text in given.items():
                schema = known[name]["schema"]
                if schema.get("format") == "date-time" and not re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", text):
                    raise Mismatch(f"{name} is not a time: {text}")
                validate(int(text) if schema.get("type") == "integer" and text.isdigit() else text, schema)
        expected = self.operation(method, template).get("requestBody")
        if expected is None:
            if body is not None:
                raise Mismatch("this operation takes no body")
        elif body is not None or expected.get("required"):
            schema = expected["content"]["application/json"]["schema"]
            validate(body, schema)
            # GitHub ignores a misspelt field, which would hide our mistake.
            if "properties" in schema and (unknown := body.keys() - schema["properties"].keys()):
                raise Mismatch(f"unknown fields: {sorted(unknown)}")

    def complete_response(self, method, template, status, value):
        """Add the required fields that a test does not care about, and check the whole."""
        responses = self.operation(method, template)["responses"]
        if str(status) not in responses:
            raise Mismatch(f"this operation never answers {status}")
        schema = responses[str(status)].get("content", {}).get("application/json", {}).get("schema")
        if schema is None or isinstance(value, bytes):
            return value
        value = fill(value, schema)
        validate(value, schema)
        return value


def validate(value, schema):
    if error := best_match(Draft4Validator(schema).iter_errors(value)):
        raise Mismatch(f"{error.json_path}: {error.message[:300]}")


def fill(value, schema):
    """Complete `value`; `...` stands for one that is wholly missing."""
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        if value is None or (value is ... and {"type": "null"} in choices):
            return None
        filled = [fill(value, choice) for choice in choices if choice != {"type": "null"}]
        if len(filled) > 1:
            return next((option for option in filled if Draft4Validator(schema).is_valid(option)), filled[0])
        return filled[0]
    for part in schema.get("allOf", []):
        value = fill(value, part)
    if value is ...:
        blanks = {"string": FILLERS.get(schema.get("format"), "x"), "integer": 1, "number": 1, "boolean": False}
        value = schema["enum"][0] if "enum" in schema else {**blanks, "array": []}.get(schema.get("type"), {})
    if isinstance(value, list):
        return [fill(item, schema.get("items", {})) for item in value]
    if isinstance(value, dict):
        fields = dict.fromkeys(schema.get("required", []), ...) | value
        return {name: fill(item, schema.get("properties", {}).get(name, {})) for name, item in fields.items()}
    return value
