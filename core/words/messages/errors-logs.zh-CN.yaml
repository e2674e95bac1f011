error.log.read: 无法读取会话日志：{{.Cause}}
error.log.not-a-file: 既不是文件也不是文件夹
error.log.no-header: 这不是 DSH 会话日志，开头没有会话信息
error.log.empty: 日志为空，或第一行不完整
error.log.not-json: 内容已损坏，不是有效的 JSON
error.log.not-an-event: 内容已损坏，不是 DSH 写入的事件
error.log.compression: 压缩数据已损坏，从这里起无法解压
error.log.format: 不支持日志格式 {{.Format}}，当前版本的 Unstuck 只能读取格式 0 至 {{.Newest}}
error.log.long-line: 长度超过 {{.Limit}} MiB 的上限
error.log.wide-window: 压缩窗口超过 {{.Limit}} MiB 的上限
error.log.long: 日志解压后超过 {{.Size}} MiB 或 {{.Lines}} 行的上限
error.log.many-calls: 没有结果的调用超过 {{.Calls}} 个或 {{.Size}} MiB 的上限
error.log.deep: 嵌套超过 10000 层的上限
error.log.many-blocks: 一条消息超过 {{.Limit}} 个内容块的上限
