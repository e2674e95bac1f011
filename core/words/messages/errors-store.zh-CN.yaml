error.store.not-saved: 报告目前无法保存
error.store.not-saved.overflow: "{{.What}}，内存中只保留最近的 {{.Limit}} 份：{{.Path}}：{{.Cause}}"
error.store.dropped: "{{.What}}，而内存中只能保留 {{.Limit}} 份，因此较早的 {{.Lost}} 份报告或任务已丢失"
error.store.left-behind: 仅存于内存中的内容已丢失（{{.Reports}} 份报告，{{.Runs}} 个任务）：{{.Cause}}
error.store.backlog: "无法读取 {{.Path}}，其中是先前未能保存的报告：{{.Cause}}。删除或移走该文件即可关闭此提示"
error.store.backlog.newer: 它来自更新的 Unstuck，该版本仍可保存这些报告
error.store.backlog.damaged: 它已损坏
error.store.set-aside: 报告数据库已损坏，已被移到一旁
error.store.set-aside.as: "{{.What}}，现名为 {{.Path}}：{{.Cause}}"
error.store.set-aside.carried: "{{.What}}。仍能读取的内容已全部转入新数据库（{{.Reports}} 份报告，{{.Runs}} 个任务）。运行“unstuck dismiss storage”可关闭此提示"
error.store.set-aside.pending: "{{.What}}。等应用能写入新数据库时，会转入仍能读取的内容"
error.store.no-notice: 没有关于数据库损坏的提示
error.store.damaged: 数据库已损坏
error.store.damaged.stuck: "{{.What}}，而且无法移到一旁：{{.Cause}}"
error.store.damaged.empty: "{{.What}}：它是空的，但预写日志不是"
error.store.damaged.version: "{{.What}}：它的版本是 {{.Version}}"
error.store.damaged.unreadable: "{{.What}}：无法读取的报告超过了 {{.Limit}} 份"
error.store.skipped: 已跳过无法读取的报告
error.store.skipped.more: "{{.What}}：{{.Names}}，另有 {{.More}} 份"
error.store.lost: 报告产生得太快，来不及保存
error.store.lost.count: "{{.What}}：最多可排队 {{.Limit}} 份，已丢失 {{.Lost}} 份报告或对报告的更新"
error.store.long-path: 路径太长：共 {{.Length}} 字节，而 SQLite 最多接受 {{.Limit}} 字节；请把 {{.Variable}} 设为较短的文件夹
error.store.locked: 另一个程序锁住了它：{{.Cause}}
error.store.read-only: 它所在的文件夹是只读的：{{.Cause}}
error.store.disk: 磁盘已满或出现故障：{{.Cause}}
error.store.newer: 数据库的版本是 {{.Theirs}}，来自更新的 Unstuck，当前只能读取版本 {{.Ours}}，请升级 Unstuck
error.store.closed: 报告数据库已关闭
