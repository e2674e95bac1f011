# Why a session log cannot be read. The keys are the errors' English words; see core/phrase.
"cannot read the session log: %s": 无法读取会话日志：%s
"cannot read %s: %s": 无法读取 %s：%s
"line %s: %s": 第 %s 行：%s
not a file or a folder: 既不是文件也不是文件夹
"not a DSH session log: it does not begin with a session header": 这不是 DSH 会话日志，开头没有会话信息
the log is empty, or ends within its first line: 日志为空，或第一行不完整
"damaged: not valid JSON": 内容已损坏，不是有效的 JSON
"damaged: not an event as DSH writes them": 内容已损坏，不是 DSH 写入的事件
"damaged compression: the file cannot be unpacked from here on": 压缩数据已损坏，从这里起无法解压
"unknown log format %s: this version of Unstuck reads formats 0 to %s": 不支持日志格式 %s，当前版本的 Unstuck 只能读取格式 0 至 %s
longer than the limit of %s MiB: 长度超过 %s MiB 的上限
compressed with a window past the limit of %s MiB: 压缩窗口超过 %s MiB 的上限
the log is past the limit of %s MiB or %s lines, uncompressed: 日志解压后超过 %s MiB 或 %s 行的上限
calls with no result are past the limit of %s, or %s MiB: 没有结果的调用超过 %s 个或 %s MiB 的上限
nested past the limit of 10000 levels: 嵌套超过 10000 层的上限
a message is past the limit of %s blocks: 一条消息超过 %s 个内容块的上限
