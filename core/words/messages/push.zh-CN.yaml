push.test: Unstuck：这是一条测试消息。需要你处理的事会发到这里。
push.one: Unstuck：{{.Line}}
push.several: "Unstuck：\n{{.Lines}}"
push.more: 另有 {{.Count}} 条
push.cut: 还有 {{.Count}} 条因积压过多未能保留，请在页面上查看各智能体
push.late.minutes: "{{.Line}}（发生于 {{.Time}}，{{.Minutes}} 分钟前）"
push.late.hours: "{{.Line}}（发生于 {{.Time}}，{{.Hours}} 小时 {{.Minutes}} 分钟前）"
push.agent: “{{.Folder}}”中的智能体
push.agent.unplaced: 一个智能体
push.subagent: “{{.Folder}}”中的子智能体
push.subagent.unplaced: 一个子智能体
push.began: "{{.Agent}}（任务开始于 {{.Time}}）"
push.began.session: "{{.Agent}}（任务开始于 {{.Time}}，会话 {{.ID}}）"
push.name: 任务：{{.Text}}
push.question: 问题：{{.Text}}
push.approval: 待批准：{{.Text}}
push.reason: 原因：{{.Text}}

problem.push: 推送消息发不出去。
doctor.problem.push: 推送消息发不出去：{{.Detail}}
doctor.problem.push.fix: 请检查 push.urls 设置中的这个地址，然后运行“unstuck push test”。

problem.outbox: 保存待发推送消息的文件出了问题。
doctor.problem.outbox: 保存待发推送消息的文件出了问题：{{.Detail}}
doctor.problem.outbox.fix: 新的提醒仍会发送。请确认磁盘有剩余空间、该文件夹可以写入，然后重启 Unstuck。
