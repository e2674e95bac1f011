# First run
page.welcome: 欢迎使用 Unstuck
page.welcome.about: Unstuck 替你照看 DeepSeek Harness（DSH）智能体，让你启动长任务后可以放心走开。目前还没有连接 DSH。
page.welcome.connect: 连接 DSH
page.welcome.connect.about: 只会给 DSH 添加一个小插件，随时可用“unstuck uninstall”移除。
page.welcome.installed: 插件已安装。
page.welcome.loop: 发现循环
page.welcome.loop.about: 智能体原地打转时立即通知你；还可以让它停下来等你，或自动引导它回到正轨。
page.welcome.retry: 自动重试
page.welcome.retry.about: 模型服务商出故障时，稍等片刻再重发同一个请求。
page.welcome.guard: 数据不出本机
page.welcome.guard.about: 不保存对话内容；除非你设置了推送，否则不联网。即使 Unstuck 没有运行，DSH 也照常工作。
page.welcome.modes: 哪种模式适合你

# The headline
page.now.needing: "{{.N}} 个智能体需要你处理"
page.now.stopped: "{{.N}} 个智能体已停止"
page.now.asking: "{{.N}} 个智能体正在 DSH 中等你回应"
page.now.looping: "{{.N}} 个智能体正在原地打转"
page.now.silent: "{{.N}} 个智能体迟迟收不到响应"
page.now.ended: "{{.N}} 个任务没做完就结束了"
page.now.redirecting: 正在引导 {{.N}} 个智能体走出循环
page.now.spare: "{{.N}} 个智能体正在使用备用模型"
page.now.spacing: "{{.N}} 个目标正在等待下一轮"
page.now.recovering: 正在让你的智能体持续工作
page.now.paused: "{{.N}} 个智能体已暂停"
page.now.retrying: "{{.N}} 个请求正在等待重试"
page.now.waiting: 正在等待 DSH
page.now.waiting.about: 启动 DSH 后它会出现在这里；如果已经在运行，请重启一次。
page.now.waiting.help: 还是没有出现？
page.now.guarding: 正在守护你的智能体
page.now.observing: 正在观察你的智能体
page.now.mode: "{{.Mode}}模式："
page.now.mode.except: "{{.Mode}}模式（{{.Projects}} 除外）："
page.now.agents: 智能体
page.now.other-agents: 其他智能体
page.now.recent: 最近的报告

# Agents
page.agent.waiting: 等待中
page.agent.paused: 已暂停
page.agent.stopped: 已停止
page.agent.asking: 等你回应
page.agent.gone: 已结束
page.agent.silent: 已 {{.Span}}无响应
page.host.process: 进程 {{.PID}}
page.host.since: "{{.Time}} 连接"
page.host.idle: 目前没有正在工作的智能体。
page.agent.untitled: 会话 {{.ID}}
page.agent.subagent: 子智能体
page.agent.subagent.of: “{{.Name}}”的子智能体
page.agent.turn: 第 {{.Turn}} 轮
page.agent.working: 工作中
page.agent.idle: 空闲
page.agent.subagents.working: 子智能体工作中
page.agent.subagents.asking: 子智能体等你回应
page.agent.subagents.awaited: 等待子智能体
page.agent.subagent.ended: 子智能体“{{.Name}}”陷入循环，已被结束。
page.agent.subagents.ended: “{{.Name}}”等 {{.Count}} 个子智能体陷入同一循环，已被结束。
page.agent.building: "{{.N}}/{{.Limit}}"
page.agent.mode: "{{.Mode}}模式"
page.agent.mode.general: 通用模式（{{.Mode}}）
page.agent.mode.inherited: 跟随 {{.Project}}（{{.Mode}}）
page.agent.mode.about: 为 {{.Folder}} 中的所有智能体单独选择模式
page.agent.spare.stays: 原服务商不接受这段对话，本次任务将继续使用备用模型 {{.Spare}}
page.agent.spare: 正在使用备用模型 {{.Spare}}，原服务商恢复后会换回
page.agent.pause: 暂停
page.agent.pause.about: 在它执行下一步之前暂停，直到你让它继续
page.agent.pause.done: 在你让它继续之前，它不会再执行下一步。
page.agent.pausing: 正在暂停
page.agent.not-working: 这个智能体已不在工作，这次没有执行任何操作。

# Agents that need the person
page.since.paused: "{{.Time}} 暂停"
page.since.stopped: "{{.Time}} 停止"
page.since.asking: "{{.Time}} 开始等待"
page.since.gone: "{{.Time}} 停止工作"
page.pause.why: 查看原因
page.pause.after-question: 你暂停了它。你回应后，它会做完当前这一步，然后停在下一步之前。
page.pause.pending: 你暂停了它。当前这一步仍会做完，它会停在下一步之前。
page.pause.others: 另有 {{.N}} 个子智能体因同一循环而暂停，你的操作对它们同样生效。
page.pause.instruction: 告诉它接下来该怎么做（可不填）
page.pause.resume: 继续
page.pause.resumed: 已让智能体继续。
page.pause.allow: 本会话内放行
page.pause.allow.about: 继续运行，并在本会话内不再拦截这一种重复。其他防护照常生效。
page.pause.dismiss: 放弃
page.pause.dismiss.about: 取消它的工作，并从列表中移除
page.pause.allowed: 已让智能体继续，本会话内不再拦截这种重复。
page.pause.budget: 失败的请求也计入预算，其中部分为估算。继续之后，预算会从零重新计算。
page.pause.ceiling: 继续之后，这个任务不再受此上限限制，其他任务仍会被暂停。
page.pause.too-long: 内容超过了 {{.Limit}} 个字符的上限。请缩短，或写进文件后告诉它文件名。
page.stop.instruction: 补充一句指示（可不填）
page.stop.instruction.blocked: 告诉它如何解决这个阻碍（可不填）
page.stop.continue: 继续
page.stop.goal: 它的目标也已停下，点击“继续”后会接着进行。
page.stop.rounds: 点击“继续”后，目标会再获得同样多的轮数。
page.stop.dismissed: 已忽略，智能体保持原状。
page.dismiss: 忽略
page.unsure: Unstuck 暂时看不到这个智能体在等待。如果 DSH 只是在重新连接，它很快就会回来，你输入的内容也还在。
page.cause: "{{.Cause}}。{{.Advice}}"
page.ended: 已连接的 DSH 中没有这个会话。等使用同一主目录的 DSH Web 打开它之后，就可以在这里继续。
page.ended.revives: 如果 DSH 在{{.Time}} 前重新启动，且尝试次数还没用完，它会自动继续；否则可以届时在这里手动继续。
page.to-dsh: 在 DSH 中打开
page.to-dsh.opening: 正在浏览器中打开 DSH。如果没有打开，请访问这个地址。
page.refusal.no-dsh-web: 现在没有 DSH Web 能显示这个会话
page.refusal.no-dsh-web.help: 请用同一主目录启动 DSH Web。
page.headless: 这个会话以无界面（headless）方式运行。没有 DSH 占用它时，可以用这条命令继续。
page.headless.task: 请继续。
page.headless.copy: 复制
page.ended.report: 这个智能体已不在任何已连接的 DSH 中等待，无法从这里继续。
page.already-over: 它此前已经结束，这次没有执行任何操作。

# Waits
page.wait.next: 距第 {{.Retry}}/{{.Max}} 次重试还有
page.wait.now: 立即重试
page.wait.give-up: 放弃
page.wait.retried: 正在重试。
page.wait.given-up: 已放弃，DSH 会显示原始错误。
page.wait.next.outage: 正在等待服务恢复，距第 {{.Retry}} 次重试还有
page.wait.next-at: 下次重试：{{.Time}}
page.wait.ends-at: 若一直失败，将于{{.Time}} 放弃
page.wait.resets: 服务商给出的恢复时间：{{.Time}}
page.gap: 目标空转
page.gap.about: 目标最近几轮都没有新进展，Unstuck 因此拉长了间隔。你发一条消息即可立即继续。
page.gap.next: 距下一轮还有
page.gap.now: 立即继续
page.gap.next-at: 下一轮：{{.Time}}
page.gap.ends-at: 若一直没有进展，将于{{.Time}} 暂停
page.gap.retried: 下一轮马上开始。
page.gap.given-up: 已放弃，目标不会再继续。
