error.install.left: "{{.Path}} 未作改动：{{.Cause}}"
error.install.layout: 它的写法比较特殊，无法安全地修改
error.install.many-rows: 其中有 {{.Rows}} 个 id 为 {{.ID}} 的条目，请手动删除
error.install.delete-by-hand: "{{.Cause}}；请手动删除第 {{.Line}} 行的条目"
error.install.large: 它超过了 {{.Limit}} MiB
error.install.broken-link: "{{.Path}} 是失效的链接：{{.Cause}}"
error.install.empty: 其中没有列表，DSH 也会因此无法启动；请在其中写入 []，或删除该文件
error.install.not-utf8: 它不是 UTF-8 文本，DSH 同样无法读取；请另存为 UTF-8
error.install.second-document: 第 {{.Line}} 行：DSH 只允许一个 YAML 文档
error.install.not-a-list: 第 {{.Line}} 行：DSH 需要的是补丁列表
error.install.not-a-mapping: 第 {{.Line}} 行：DSH 要求每个补丁都是键值映射
error.install.key-twice: 第 {{.Line}} 行：同一个键出现了两次
error.install.folders-taken: 插件需要一个自己的文件夹，但 {{.First}} 和 {{.Second}} 都已被占用；请将其中一个改名
