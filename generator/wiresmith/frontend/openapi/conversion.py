"""The importer's way in: a description's schemas, and all that is around them."""

from ... import ir
from ..importer.pipeline import Imported, Job
from ..jsonschema.contents import schema_name
from ..jsonschema.conversion import Conversion
from ..jsonschema.notes import text
from ..native.form import Form
from .description import Description, text_at
from .operations import Operations
from .security import Schemes
from .services import Services

_UNKEPT_NOTES = ("xml", "externalDocs")


def convert(job: Job) -> Imported:
    # No API's author means a model with `properties` to admit strings and numbers too.
    conversion = Conversion(job, imply_types=True)
    description = Description(job.root, conversion.reader)
    schemes = Schemes(description)
    operations = Operations(description, schemes)
    info = job.root.get("info")
    schema = ir.Schema(
        schema_name(info, job.path, "api"),
        text(Form().written(info and info.get("version"))),
        text_at(info, "description"),
        about=_about(description),
        services={service.name: service for service in Services(operations).read()},
        webhooks={hook.name: hook for hook in operations.webhooks()},
        security_schemes=dict(sorted(schemes.by_name.items())),
    )
    conversion.read()
    schema = schema.map_service_types(description.lowered(conversion.type_of))
    imported = conversion.finish(schema)
    omissions = description.omissions
    omissions.check("description", job.root)
    omissions.check("list of components", job.root.get("components"))
    for sub in conversion.reader.subschemas.values():
        if not sub.notes.keys().isdisjoint(_UNKEPT_NOTES):
            omissions.fields("schema", sub.node, _UNKEPT_NOTES)
        if type(sub.notes.get("discriminator")) is dict:
            omissions.fields(
                "discriminator", sub.node["discriminator"], ["defaultMapping"]
            )
    return imported._replace(warnings=[*imported.warnings, *omissions.warnings()])


def _about(description: Description) -> ir.About:
    info, docs = map(description.root.get, ("info", "externalDocs"))
    contact, license_ = (info and info.get(key) for key in ("contact", "license"))
    checked = {"info": info, "contact": contact, "license": license_}
    for kind, node in (*checked.items(), ("documentation link", docs)):
        description.omissions.check(kind, node)
    return ir.About(
        title=text_at(info, "title"),
        summary=text_at(info, "summary"),
        docs_url=text_at(docs, "url"),
        terms_url=text_at(info, "termsOfService"),
        contact_name=text_at(contact, "name"),
        contact_email=text_at(contact, "email"),
        contact_url=text_at(contact, "url"),
        license=text_at(license_, "name"),
        license_id=text_at(license_, "identifier"),
        license_url=text_at(license_, "url"),
    )
