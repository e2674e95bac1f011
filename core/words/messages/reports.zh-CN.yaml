# The list of reports
page.reports.about: 每一次循环、请求失败和其他问题。报告不含参数、结果和对话内容。
page.reports.all: 全部报告
page.reports.none: 没有报告。
page.reports.count: "{{.N}} 份报告"
page.reports.export: 导出 {{.Format}}
page.reports.tools: 最常陷入循环的工具
page.reports.tools.none: 这些报告都不涉及工具。
page.reports.providers: 各服务商的重试恢复率
page.reports.providers.none: 这些报告中没有已恢复或已失败的重试。
page.reports.providers.about: 你放弃或停止的重试，以及被 DSH 中断或接管的重试，不计算在内。
page.reports.recovered: "{{.N}}/{{.Total}} · {{.Percent}}%"
page.chart: 每日报告数
page.chart.day: "{{.Day}}：循环 {{.Loops}} 次，重试 {{.Retries}} 次"
page.chart.day.others: "{{.Day}}：循环 {{.Loops}} 次，重试 {{.Retries}} 次，其他 {{.Others}} 次"
page.chart.beyond: 图表和排行最多涵盖 {{.Days}} 天，即列表中 {{.Total}} 份报告里的 {{.N}} 份。选择日期可查看其他时段。
page.period: "{{.First}} 至 {{.Last}}"
page.kind.loop: 循环
page.kind.retry: 重试
page.kind.budget: 超出预算
page.kind.cutoff: 回答未完成
page.kind.others: 其他
page.filter.kind: 类型
page.filter.did: 处理方式
page.filter.did.observed: 仅作记录
page.filter.did.paused: 暂停过
page.filter.did.redirected: 纠偏过
page.filter.ending: 状态
page.filter.tool: 工具
page.filter.project: 项目
page.filter.from: 开始日期
page.filter.to: 结束日期
page.filter.all: 全部
page.filter.clear: 清除筛选
page.filter.none: 没有符合筛选条件的报告。
page.pager: 分页
page.pager.range: 第 {{.First}}–{{.Last}} 条，共 {{.Total}} 条
page.pager.newer: 上一页
page.pager.older: 下一页

# One report
page.report.details: 详情
page.report.outcome: 结果
page.report.ending: 结局
page.report.recovery: 自动恢复的处理
page.report.tokens: Token 用量
page.report.tokens.parts: "{{.Total}}（输入 {{.Input}}，输出 {{.Output}}）"
page.report.tokens.cached: "{{.Total}}（输入 {{.Input}}，输出 {{.Output}}），另有缓存读取 {{.Cached}}"
page.report.token-count: "{{.N}} 个 token"
page.report.come-back: 服务商告知的重试时间
page.report.followed: 后续
page.report.rule: 规则
page.report.subagents: 陷入此循环的子智能体
page.report.provider: 服务商
page.report.session: 会话
page.report.where: 位置
page.report.position: 第 {{.Turn}} 轮第 {{.Step}} 步
page.report.calls: 调用 ID
page.report.events: 事件编号
page.report.json: 可分享的 JSON
page.report.copy: 复制可分享的 JSON
page.report.copied: 已复制，不含路径和标题。
page.report.delete: 删除
page.report.delete.ask: 删除这份报告？
page.report.delete.about: 删除后无法恢复。DSH 中的会话不受影响。
page.report.delete.live: 这个问题尚未结束。智能体会继续等待，“当前”页面仍会显示它。
page.report.deleted: 这份报告已删除
page.report.deleted.about: 它所记录的问题尚未结束，智能体仍在等待。
page.timeline: 时间线
page.timeline.seen: 发现循环
page.timeline.noticed: 发现问题
page.timeline.budget: 超出预算
page.timeline.omitted: 期间另有 {{.N}} 次请求失败
page.timeline.would-pause: 暂停模式会在此时暂停智能体
page.timeline.lifted: 暂停已解除
page.timeline.latest: 最近一次出现
page.timeline.failed: 第 {{.N}} 次请求失败：{{.Failure}}
page.timeline.wait: 等待 {{.Wait}}
page.evidence: 原始记录
page.evidence.about: 刚从 DSH 的会话日志中读取，Unstuck 不保留副本。
page.evidence.session: 会话：
page.evidence.again: 重新读取
page.evidence.gone: DSH 中已没有这个会话的日志，无法显示原始的调用和错误。
page.evidence.none: 会话日志中没有与这份报告对应的记录。
page.evidence.none.stream: 会话日志中没有那段重复的内容。被中断或丢弃的回复可能不会留下记录。
page.evidence.more: 会话日志在此处有 {{.N}} 次失败，本报告计入 {{.Total}} 次。日志未注明每次失败属于哪个模型，其余的可能来自其他模型。
page.evidence.partial: 共 {{.Total}} 条，其中 {{.N}} 条未能在会话日志中找到。
page.evidence.omitted: 中间另有 {{.N}} 条未显示
page.evidence.dropped: 未保留在对话中
page.excerpt.text: 模型回复
page.excerpt.reasoning: 模型思考
page.excerpt.arguments: 调用的参数
page.excerpt.failure: 请求失败
page.evidence.arguments: 参数
page.evidence.result: 结果
page.evidence.error: 错误
page.evidence.repeated: 完全相同，共 {{.N}} 次
page.evidence.events: 事件 {{.Numbers}}
page.evidence.cut: 内容有删节，完整内容请在 DSH 中查看。

# Past sessions
page.scan.about: 先看看暂停模式用在你过去的会话上会怎么做，再决定要不要开启。
page.scan.private: 用当前规则检查 DSH 的会话日志，不会修改、保存或发送任何内容。
page.scan.start: 检查我的历史会话
page.scan.stop: 停止
page.scan.progress: 已读取 {{.N}}/{{.Total}} 个会话
page.scan.finished: "{{.Time}} 按当前设置检查，结果不会保存。"
page.scan.outdated: 以下是 {{.Time}} 的旧结果。
page.scan.outdated.settings: 此后规则设置有改动。请重新检查，看看现在的规则会怎么做。
page.scan.outdated.home: 此后有 DSH 连接。请重新检查，以包含它的会话。
page.scan.outdated.time: 其中不含智能体此后的工作。请重新检查。
page.scan.basis: 检查依据
page.scan.when: 时间
page.scan.where: 文件夹
page.scan.rules: 规则
page.scan.limit: 失败次数上限
page.scan.excluded: 排除的工具
page.scan.separator: 、
page.scan.failed: "{{.Time}} 的检查未能完成。"
page.scan.sessions: 已读取的会话
page.scan.calls: 工具调用
page.scan.paused: 会暂停
page.scan.observed: 仅提醒
page.scan.findings: 发现的循环
page.scan.after: 此后到你的下一个请求之前，还有 {{.N}} 次调用，日志记录了 {{.Tokens}} 个 token。
page.scan.after-all: 在本会暂停的位置之后，日志中还有 {{.Calls}} 次调用和 {{.Tokens}} 个 token。
page.scan.clean: 没有发现循环。暂停模式不会打断其中任何一个会话。
page.scan.no-logs: 本机上没有找到可读取的 DSH 会话。
page.scan.skipped: 有 {{.N}} 份日志无法读取
page.scan.skipped.more: 其余的可用“unstuck scan”查看。
