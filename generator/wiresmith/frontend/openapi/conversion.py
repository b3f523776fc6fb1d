"""The importer's way in: a description's schemas, and then all that is around them."""

from ... import ir
from ..importer.pipeline import Imported, Job
from ..jsonschema.contents import schema_name
from ..jsonschema.conversion import Conversion
from ..jsonschema.notes import text
from ..native.form import Form
from .api import Api
from .description import text_at


def convert(job: Job) -> Imported:
    # No API's author means a model with `properties` to admit strings and numbers too.
    conversion = Conversion(job, imply_types=True)
    api = Api(job.root, conversion.reader)
    conversion.read()
    info = job.root.get("info")
    heading = ir.Schema(
        schema_name(info, job.path, "api"),
        text(Form().written(info and info.get("version"))),
        text_at(info, "description"),
    )
    imported = conversion.finish(api.add_to(heading, conversion.type_of))
    return imported._replace(warnings=[*imported.warnings, *api.warnings()])
