# The list of runs
page.runs: 任务
page.runs.about: 每个目标、你在目标之外发出的每条消息，以及定时任务的每次触发，各自的结果和费用。
page.runs.all: 全部任务
page.run.see: 查看任务
page.runs.none: 还没有任务。在 DSH 中给智能体发一条消息或设定一个目标，它就会出现在这里。
page.runs.no-match: 没有符合筛选条件的任务。
page.runs.count: "{{.N}} 个任务"
page.runs.since: 结束于 {{.From}} 之后。
page.runs.until: 结束于 {{.To}} 之前。
page.runs.between: 结束于 {{.From}} 至 {{.To}} 之间。
page.filter.outcome: 结果
page.filter.outcome.running: 进行中或等你回应
page.filter.check: 最后一次检查
page.filter.check.passed: 已通过
page.filter.check.failed: 未通过
page.filter.check.stale: 之后文件有改动
page.filter.check.unfinished: 当时仍在运行
page.filter.check.none: 未见检查
page.filter.subagents: 子智能体
page.filter.subagents.unfinished: 有未完成的

# What a run or a trouble cost
page.cost: 费用
page.cost.loop: 循环的费用
page.cost.with-cached: "{{.Tokens}} + 缓存 {{.Cached}}"
page.cost.estimated: 失败请求（估算）
page.cost.estimated.count: 失败请求约耗 {{.N}} 个 token
page.cost.unknown-model: 未记录模型
page.cost.modelless: 未记录模型的 token 没有价格，不计入费用。
page.cost.unpriced: "{{.Models}} 没有价格，未计入。"
page.cost.comma: 、
page.cost.set-price: 设置价格

# One run
page.run.goal: 目标
page.run.message: 消息
page.run.schedule: 定时任务
page.run.so-far: 已用时 {{.Span}}
page.run.started: 开始
page.run.ended: 结束
page.run.turns: 轮次
page.run.spare: 备用模型用量
page.run.spare.spent: "{{.Spare}}：{{.Tokens}}"
page.run.revivals: DSH 崩溃后
page.run.revivals.count: 自动恢复让它继续了 {{.N}} 次
page.run.tokens.about: Token 用量包含子智能体和上下文摘要。服务商没有给出用量的失败请求按估算计。
page.run.troubles: 遇到的问题
page.run.troubles.count: "{{.N}} 个问题"
page.run.from-log: 读自 DSH 日志。
page.run.answer: 最后的回答
page.run.blocked-by: 将目标标记为受阻的原因
page.run.answer.cut: 这里只显示结尾，完整的回答请在 DSH 中查看。
page.run.check.subagent: 最后一次检查（子智能体）
page.run.check.cut: 这里只显示输出的结尾。
page.run.check.silent: 日志中没有它的输出。
page.run.check.missing: 会话日志中找不到最后一次检查。
page.run.no-answer: 会话日志中没有这个任务的回答。
page.run.log-gone: DSH 中已没有这个会话的日志，无法显示任务的名称、最后的回答和最后一次检查。
page.run.outcome.running: 进行中
page.run.outcome.running.about: 任务还没有结束。
page.run.outcome.finished: 已完成
page.run.outcome.finished.about: 模型给出回答，结束了这一轮。
page.run.outcome.finished.goal: 模型已完成目标。
page.run.outcome.finished.schedule: 模型结束了这一轮：或给出了回答，或没有需要报告的内容。
page.run.outcome.blocked: 受阻
page.run.outcome.blocked.about: 模型将目标标记为受阻。
page.run.outcome.out-of-rounds: 轮数用尽
page.run.outcome.out-of-rounds.about: 目标还没有完成，轮数就用完了。
page.run.outcome.failed: 失败
page.run.outcome.failed.about: 任务因出错而停止，或回答被截断后没有继续。
page.run.outcome.paused: 已暂停
page.run.outcome.paused.about: Unstuck 暂停了它，还没有人让它继续。
page.run.outcome.interrupted: 被中断
page.run.outcome.interrupted.about: 任务进行期间 DSH 退出了。
page.run.outcome.cancelled: 已取消
page.run.outcome.cancelled.about: 你停止或放弃了它，或者暂停、清除了它的目标。
page.refusal.no-run: 没有这个任务
page.refusal.no-run.help: 它可能已超过保留天数。

# While you were away
page.away: 你离开期间
page.away.dismiss: 知道了
page.away.finished: "{{.N}} 个已完成"
page.away.failed-check: "{{.N}} 个检查未通过"
page.away.lost-subagents: "{{.N}} 个有子智能体未完成"
page.away.blocked: "{{.N}} 个受阻"
page.away.out-of-rounds: "{{.N}} 个轮数用尽"
page.away.failed: "{{.N}} 个失败"
page.away.paused: "{{.N}} 个已暂停"
page.away.interrupted: "{{.N}} 个被中断"
page.away.cancelled: "{{.N}} 个已取消"
page.away.unread: 无法读取任务：{{.Cause}}
