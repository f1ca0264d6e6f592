"""The playground's tools, which a `tokens` figure loads only with `workbench: yes`."""
