# The words for a trouble. Their English, and what they may hold, is in describe.en.yaml.
loop.streak: "{{.Tool}} 以相同的参数和错误连续失败 {{.Count}} 次"
loop.same-error: "{{.Tool}} 报了 {{.Count}} 次同样的错误"
loop.failing-command: "{{.Tool}} 在没有任何改动的情况下以相同方式失败 {{.Count}} 次"
loop.no-progress: "{{.Tool}} 有 {{.Count}} 次没有返回新内容"
loop.repeating-text: 回复在不断重复同样的文字
loop.tool-markup: 模型把工具调用写成了文本，什么都没有执行
loop.idle-rounds: "目标连续 {{.Count}} 轮没有任何进展"
loop.idle-rounds.delegation: "连续 {{.Count}} 轮用 {{.Tool}} 调动子智能体，却没有任何进展"
loop.runaway-arguments: 调用的参数在不断重复同样的文字
loop.empty-calls: "{{.Tool}} 有 {{.Count}} 次调用不起任何作用"
loop.fruitless-search: "{{.Tool}} 搜索了 {{.Count}} 次都没有新发现"
loop.old-failures: "{{.Tool}} 连续失败 {{.Count}} 次，都是见过的错误"
loop.near-copies: "{{.Tool}} 有 {{.Count}} 次调用只改了数字、注释或空白"
loop.futile-edits: "反复修改后，{{.Tool}} 仍以相同方式失败 {{.Count}} 次"
loop.failing-wait: "反复等待后，{{.Tool}} 仍有 {{.Count}} 次没有新结果"
loop.stopped-subagents: "连续 {{.Count}} 个子智能体没做完任务就停止了"

report.unnamed-tool: （未命名工具）
report.retry: 发往 {{.Provider}} 的请求失败 {{.Count}} 次（{{.Failure}}）
report.retry.once: 发往 {{.Provider}} 的请求失败 1 次（{{.Failure}}）
report.retry.mixed: 发往 {{.Provider}} 的请求失败 {{.Count}} 次（最后一次：{{.Failure}}）
report.budget: 已用 {{.Spent}} 个 token，超出了 {{.Limit}} 的预算
report.ceiling: 所有智能体 24 小时内共花费{{.Spent}}，已达每日上限 {{.Limit}}
report.cutoff: 回答没有完成就结束了
report.unknown: 当前版本不认识这类报告（{{.Kind}}）

cutoff.output-limit: 回答达到输出上限，被截断了
cutoff.no-answer: 模型没有给出回答就结束了这一轮
cutoff.stray-tags: 回答以工具调用的标签结尾，却没有发出调用
cutoff.mid-sentence: 回答说到一半就中断了
cutoff.announced: 模型说了下一步要做什么，却没有去做

failure.UNSTUCK_SILENT: 没有响应
failure.UNSTUCK_REPEATING: 回复不断重复
failure.UNSTUCK_ERROR_TEXT: 回答只是一条报错
failure.UNSTUCK_NO_SUMMARY: 摘要被截断或为空
failure.closed: 回复被 Unstuck 关闭
failure.unnamed: 未知错误

cause.key: API 密钥或登录可能有误或已过期
cause.balance: 余额或配额可能已用完
cause.banned: 账号可能已被停用
cause.model: 服务商可能没有这个模型
cause.refused: 服务商因内容而拒绝了请求
cause.history: 服务商可能不接受这个会话中的图片或之前的消息

pause.by-hand: 你暂停了它
stop.error: 这一轮因出错而结束
stop.error.named: 这一轮因出错而结束（{{.Failure}}）
stop.output-limit: 回答达到输出上限，被截断了
stop.unfinished: 工作还没做完，这一轮就结束了
stop.released: 切换到观察模式后暂停已解除，但它还没有重新开始
stop.loop: 它因陷入循环而被暂停
stop.budget: 它因达到 token 预算或每日上限而被暂停
stop.by-hand: 你之前暂停了它
stop.blocked: 模型把目标标记为受阻
stop.out-of-rounds: 目标的轮数已用完
stop.signed-out: DSH 的 DeepSeek 登录已失效，请在 DSH 中重新登录
stop.by-plugin: 另一个 DSH 插件取消了这一轮
stop.crashed: DSH 崩溃或被强制结束
stop.quit: 工作还没做完，DSH 就被关闭了
stop.interrupted: 工作还没做完，DSH 就结束了
stop.waiting.approval: DSH 退出时它正在等你批准，需要重新请求批准
stop.waiting.answer: DSH 退出时它正在等你回答问题，需要重新提问

asking.approval: 正在 DSH 中等你批准
asking.answer: 正在 DSH 中等你回答

alert.paused: "{{.Agent}}已暂停"
alert.paused.ceiling: "{{.Agent}}被暂停，其他智能体也会在下一步暂停"
alert.observed: "{{.Agent}}陷入循环，观察模式下仍在运行"
alert.budget: "{{.Agent}}已用完预算，观察模式下仍在运行"
alert.budget.ceiling: "{{.Agent}}已超出每日上限，观察模式下仍在运行"
alert.stopped: "{{.Agent}}已停止"
alert.asking: "{{.Agent}}需要你回应"
alert.gave-up: "{{.Agent}}已放弃重试"
alert.silent: "{{.Agent}}似乎卡住了"
alert.long-wait: "{{.Agent}}需长时间等待"
alert.loop-goes-on: "{{.Agent}}收到提示后仍在循环"
alert.balance: "{{.Agent}}正在等待充值"
alert.long-outage: "{{.Agent}}已等待服务商半小时"
alert.spare: "{{.Agent}}已改用备用模型 {{.Spare}}"
alert.spare-failed: "{{.Agent}}无法使用备用模型 {{.Spare}}"
alert.dsh-ended: "{{.Agent}}被中断"
alert.dsh-ended.several: "{{.Count}} 个任务被中断"
alert.dsh-frozen: "{{.Agent}}已停滞"
alert.dsh-frozen.several: "{{.Count}} 个任务已停滞"
alert.goal: "{{.Agent}}已完成目标"
alert.finished: "{{.Agent}}已完成"
alert.subagents: "{{.Agent}}已结束，但有工作没有完成"
alert.test: 来自 Unstuck 的测试通知
detail.finished: 用时 {{.Minutes}} 分钟
detail.silent: 模型迟迟没有输出
detail.dsh-frozen: DSH 已卡死，没有响应
detail.one-was-waiting: DSH 已退出，其中至少一个当时正在等你回答或批准

line.detail: "{{.Line}}：{{.Detail}}"
line.cause: "{{.Line}}；{{.Cause}}"
