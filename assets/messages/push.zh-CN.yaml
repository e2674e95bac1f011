push.test: Unstuck：这是一条测试消息。需要你处理的事会发到这里。
push.one: Unstuck：{{.Line}}
push.several: "Unstuck：\n{{.Lines}}"
push.more: 另有 {{.Count}} 条
push.agent: “{{.Folder}}”中的智能体
push.agent.unplaced: 一个智能体

problem.push: 推送消息发不出去。
doctor.problem.push: 推送消息发不出去：{{.Detail}}
doctor.problem.push.fix: 请检查 push.urls 设置中的这个地址，然后运行“unstuck push test”。
