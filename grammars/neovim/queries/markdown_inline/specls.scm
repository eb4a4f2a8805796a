; What is not prose inside a paragraph. An HTML comment is an html_tag.
[
  (code_span)
  (html_tag)
  (link_destination)
  (uri_autolink)
] @verbatim
