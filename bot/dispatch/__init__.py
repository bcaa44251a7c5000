"""An update or a timer becomes a `Request`, its handler runs, and its `Response` is carried out."""
