"""The steps from a source's schemas to the definitions of the IR."""

from dataclasses import replace

from ... import ir
from ...ir.definitions import LeftOut
from ...support.diagnostics import SchemaError, in_file_order
from ...support.documents import Node
from ..importer.pipeline import Imported, Job
from . import dangling
from .assembly import assemble
from .contents import listed_schemas, root_schema, schema_name
from .discriminators import Discriminators
from .files import Files
from .labels import label_all
from .linking import link
from .lowering import Lowering
from .reader import Reader
from .references import References, pointer_to
from .subschema import Place, Subschema

_PROGRESS_STEP = 500


def convert(job: Job) -> Imported:
    """A JSON Schema file."""
    conversion = Conversion(job, imply_types=False)
    conversion.read()
    whole = root_schema(job.root, conversion.reader)
    if whole in conversion.broken:
        raise conversion.dangling_error()
    return conversion.finish(
        ir.Schema(schema_name(job.root, job.path, "schema")), whole
    )


class Conversion:
    """A format that holds schemas starts them with `reader`, then calls `read`.

    After that `type_of` gives their types, and `finish` adds the definitions.
    """

    def __init__(self, job: Job, imply_types: bool) -> None:
        """An overlay has the last word on `imply_types`."""
        self.job, options, overlay = job, job.options, job.overlay
        files = Files(job.path, overlay.files)
        references = References(job.root, job.path, files, options.fetch)
        if overlay.imply_types is not None:
            imply_types = overlay.imply_types
        self.reader = Reader(
            references, _places(overlay.waived, references), imply_types
        )
        self.broken: set[Subschema] = set()
        """The subschemas that reach a dangling $ref."""
        self._lowering = Lowering(options.native_formats or overlay.native_formats)
        options.progress("reading schemas")
        self._listed = list(
            listed_schemas(job.root, job.path, options.root_name, self.reader)
        )

    def read(self) -> None:
        """Raises SchemaError, with every fault found."""
        reader = self.reader
        reader.finish()
        self._warnings = self.job.root.document.faults + reader.diagnostics
        if any(diagnostic.severity == "error" for diagnostic in self._warnings):
            raise SchemaError([*self._warnings, *reader.dangling.values()])
        everything = list(dict.fromkeys(reader.subschemas.values()))
        self.broken = dangling.reaching(everything, reader.dangling)
        subschemas = [sub for sub in everything if sub not in self.broken]
        self._discriminators = Discriminators(subschemas)
        self._discriminators.keep_mappings()
        if self.job.overlay.assert_discriminators:
            self._discriminators.enforce()
        else:
            self._warnings += self._discriminators.warnings()
            self._discriminators.prefer()
        link(subschemas)
        label_all(everything, self._listed, self.job.overlay.mentioned)
        for sub in subschemas:
            if sub.named and not sub.parent:
                self._lowering.refer(sub)

    def type_of(self, sub: Subschema) -> ir.Type:
        return ir.FAULTY if sub in self.broken else self._lowering.type_of(sub)

    def finish(self, schema: ir.Schema, root: Subschema | None = None) -> Imported:
        """`schema` has the services, which hold types that `type_of` gave."""
        progress, drafts = self.job.options.progress, self._lowering.drafts
        if root:
            schema = replace(schema, root=self._lowering.refer(root).name)
        for count, _ in enumerate(drafts.finish()):
            if count % _PROGRESS_STEP == 0:
                progress(f"importing types: {count:,} of {len(drafts):,}")
        if self.broken:
            schema = self._leave_out_broken(schema)
        progress("naming types")
        subtypes = self._discriminators.subtypes()
        schema, unnamed = assemble(
            schema, list(drafts), subtypes, self.job.overlay.mentioned
        )
        return Imported(schema, unnamed, in_file_order(self._warnings))

    def dangling_error(self) -> SchemaError:
        return SchemaError(self.reader.dangling.values())

    def _leave_out_broken(self, schema: ir.Schema) -> ir.Schema:
        nodes = dangling.broken_nodes(schema, self.broken)
        left_out = {pointer_to(n): LeftOut(ir.Value(n.value), n) for n in nodes}
        schema, methods = dangling.without_broken_methods(schema)
        if not (self._lowering.drafts or schema.services or schema.webhooks):
            raise self.dangling_error()
        refs = (replace(d, severity="warning") for d in self.reader.dangling.values())
        self._warnings += [*refs, *dangling.left_out_types(self.broken), *methods]
        return replace(schema, left_out=left_out)


def _places(addresses: tuple[Node, ...], references: References) -> set[Place]:
    """Where the keywords are that an overlay waives."""
    places, gone = set(), []
    for address in addresses:
        try:
            keyword = references.locate(address)
            places.add((keyword.file, *keyword.path))
        except SchemaError as error:
            gone += error.diagnostics
    if gone:
        raise SchemaError(gone)
    return places
