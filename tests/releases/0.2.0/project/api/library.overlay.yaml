overlay: 1
name: books
imply_types: true
actions:
  - target: $.components.schemas.Book.properties
    update: {pages: {type: integer}}
services:
  Books:
    methods:
      search: {rename: find}
types:
  Book:
    rename: Volume
    doc: One of ours.
    fields:
      title: {python: heading}
    rules:
      is_short: len(title) < 100
add:
  Shelf: list[Volume]
