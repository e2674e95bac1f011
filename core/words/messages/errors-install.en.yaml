# Why one of DSH's patch files cannot be edited.
error.install.left: "{{.Path}} was left as it is: {{.Cause}}"
error.install.layout: its layout is too unusual to edit safely
error.install.many-rows: it has {{.Rows}} rows with the id {{.ID}}; delete them yourself
error.install.delete-by-hand: "{{.Cause}}; delete the entry on line {{.Line}} yourself"
error.install.large: it is larger than {{.Limit}} MiB
error.install.broken-link: "{{.Path}} is a broken link: {{.Cause}}"
error.install.empty: it holds no list, which also stops DSH from starting; write [] in it, or delete it
error.install.not-utf8: it is not UTF-8 text, so DSH cannot read it either; save it as UTF-8
error.install.second-document: "line {{.Line}}: DSH allows only one YAML document"
error.install.not-a-list: "line {{.Line}}: DSH expects a list of patches"
error.install.not-a-mapping: "line {{.Line}}: DSH expects each patch to be a mapping"
error.install.key-twice: "line {{.Line}}: a key appears twice"
error.install.folders-taken: the plugin needs a folder of its own, but {{.First}} and {{.Second}} are both taken; rename one
