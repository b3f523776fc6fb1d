"""The base of every model."""

from pydantic import BaseModel, ConfigDict


class WireModel(BaseModel):
    """Writes the wire's keys, without being asked to at each call."""

    model_config = ConfigDict(serialize_by_alias=True, protected_namespaces=())
