"""The OpenAPI description of a body that is a file's bytes, which a view's annotations cannot give."""

from flask_openapi3.blueprint import APIBlueprint
from flask_openapi3.models.request_body import RequestBody


def describe_body(api: APIBlueprint, operation_id: str) -> None:
    """For a PUT."""
    [put] = [item.put for item in api.paths.values() if item.put and item.put.operationId == operation_id]
    content = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    put.requestBody = RequestBody.model_validate({"required": True, "content": content})
