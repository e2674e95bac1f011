inside.card.paused: Unstuck 已暂停这个智能体
inside.card.paused.hint: 在下方发送消息，也能让它继续。
inside.card.paused.subagent: Unstuck 已暂停子智能体“{{.Name}}”
inside.card.stopped: Unstuck 发现这个智能体已停止
inside.card.stopped.hint: 在下方发送消息，也能让它继续。
inside.card.stopped.goal-hint: 在下方发送消息也会得到回答，但目标不会因此继续。
inside.card.stopped.subagent: Unstuck 发现子智能体“{{.Name}}”已停止
inside.card.waiting: Unstuck 正在等待，稍后继续
inside.card.waiting.hint: 在下方发送消息，也会结束等待。
inside.card.waiting.subagent: Unstuck 正在等待，稍后让子智能体“{{.Name}}”继续
inside.card.resume-hint: 也可以在下方输入 /unstuck resume，后面写上给它的指示。
inside.card.retry-hint: 也可以在下方输入 /unstuck retry。
inside.card.asking: 这个智能体需要你回应
inside.card.asking.subagent: 子智能体“{{.Name}}”需要你回应
inside.card.failed: 发往 {{.Provider}} 的请求失败（{{.Failure}}）
inside.card.outage: 正在等待服务恢复，距下次重试还有
inside.card.more: 另有 {{.N}} 个子智能体，见 Unstuck 自己的页面。

inside.line.noted: Unstuck 注意到
inside.line.noted.subagent: Unstuck 在子智能体中注意到
inside.line.retried: Unstuck 重试了请求
inside.line.retried.subagent: Unstuck 为子智能体重试了请求
inside.line.spaced: Unstuck 拉长了目标各轮的间隔
inside.line.spaced.subagent: Unstuck 拉长了子智能体各轮的间隔
inside.line.spare: Unstuck 让智能体改用了备用模型
inside.line.spare.subagent: Unstuck 让子智能体改用了备用模型
inside.line.continued: Unstuck 请模型继续
inside.line.continued.subagent: Unstuck 请子智能体继续
inside.line.dropped: Unstuck 丢弃了一条回复
inside.line.dropped.subagent: Unstuck 丢弃了子智能体的一条回复
inside.line.redirected: Unstuck 对智能体纠偏
inside.line.redirected.subagent: Unstuck 对子智能体纠偏
inside.line.paused: Unstuck 暂停了智能体
inside.line.paused.subagent: Unstuck 暂停了子智能体
inside.line.more: 本会话更早的记录见 Unstuck 的“报告”。
inside.fact.state: 状态
inside.fact.time: 发现时间
inside.fact.count: 次数

inside.connected: 已连接 Unstuck {{.Version}}
inside.settings.own-modes: "{{.About}}有 {{.Count}} 个项目单独设置了模式。"
inside.settings.open: 打开全部设置
inside.settings.open.about: 规则、重试、预算和推送的设置，会在运行 Unstuck 的那台电脑的浏览器中打开。也可以运行“unstuck open”。

inside.slash.card: "{{.Reason}} · {{.Title}}。"
inside.slash.resume: 输入 /unstuck resume 即可继续，后面还可以写上指示。
inside.slash.free: 这个会话没有暂停、停止或等待。
inside.slash.last: "最近一份报告（{{.Time}}）：{{.What}}。"
inside.slash.mode: 当前为{{.Mode}}模式。
inside.slash.own-mode: 当前为{{.Mode}}模式，这是为 {{.Folder}} 单独设置的。
inside.slash.no-retry: 自动重试已关闭。
inside.slash.hindered: 对部分智能体，自动恢复只能按暂停模式处理：{{.Cause}}。
inside.slash.general: Unstuck 已切换到{{.Mode}}模式。这是通用模式，适用于没有单独设置模式的项目；输入 /unstuck here 加模式名，可以只设置当前项目。
inside.slash.keeps: "{{.Folder}} 仍为{{.Mode}}模式。"
inside.slash.here: "{{.Folder}} 已切换到{{.Mode}}模式，其他项目不变。输入 /unstuck here default 可取消单独设置。"
inside.slash.here.default: "{{.Folder}} 不再单独设置模式，目前为{{.Mode}}模式。"

error.inside.usage: "用法：/unstuck [observe|pause|recover]、/unstuck here observe|pause|recover|default、/unstuck resume|allow [指示] 或 /unstuck retry"
error.inside.not-halted: 这个智能体既没有暂停，也没有停止。
error.inside.not-paused: 这个智能体没有暂停。
error.inside.not-waiting: 这个智能体没有在等待重试。
error.inside.mode: "Unstuck 当前为{{.Mode}}模式：{{.Cause}}"
error.inside.no-folder: 不知道这个会话的文件夹。
error.inside.no-such-part: DSH 的页面请求了 Unstuck 没有的内容，请刷新页面。
