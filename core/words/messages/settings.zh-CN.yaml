page.settings.about: 修改会自动保存并立即生效。
page.settings.saved: 已保存
page.settings.none: 无
page.settings.saved.general: 已保存为通用模式。以下项目仍使用各自的模式：{{.Projects}}。
page.settings.mode: 智能体卡住时
page.settings.long: 长时间运行
page.settings.advanced: 高级
page.settings.advanced.about: 循环规则、重试、自动恢复的限度、端口与存储
page.settings.loops: 哪些情况算作循环
page.settings.page: 端口与存储
page.settings.retries: 模型请求失败时
page.settings.app: 应用
page.setting.mode: 模式
page.setting.failureLimit: 连续失败次数
page.setting.failureLimit.about: 相同的失败连续出现多少次算作循环。调高后，其他工具规则也会相应放宽。
page.setting.excludeTools: 排除的工具
page.setting.excludeTools.about: 这些工具不计入任何规则。填写准确的名称，用逗号分隔。
page.setting.retry.enabled: 自动重试
page.setting.retry.enabled.about: 关闭后，失败的请求交由 DSH 自行处理。
page.setting.retry.ladder: 等待时间
page.setting.retry.ladder.about: 每次重试前等待多久，之后的重试沿用最后一项。
page.setting.retry.maxRetries: 重试次数
page.setting.retry.maxRetries.about: 同一个请求最多重发几次，0 表示立即失败。
page.setting.retry.maxWait: 服务商可要求的最长等待
page.setting.retry.maxWait.about: 超过这个时长就不再重试，报告中会注明何时可以再试。自动恢复模式仍会等待。
page.setting.retry.skipCodes: 不重试的错误
page.setting.retry.skipCodes.about: 填写 DSH 的错误代码或 HTTP 状态码（如 AUTH、401），用逗号分隔。
page.setting.retry.log: 在 DSH 日志中记录重试
page.setting.retry.log.about: 每次重试记一行，放弃时再记一行。
page.setting.notifications: 桌面通知
page.setting.notifications.about: 智能体需要你处理，或在观察模式下陷入循环时，在本机桌面上通知你。
page.setting.autostart: 登录时启动
page.setting.autostart.about: 只有 Unstuck 在运行时，智能体才受到守护。
page.setting.language: 语言
page.setting.language.about: 用于本页面、托盘和通知。
page.setting.language.system: 跟随系统
page.setting.port: 端口
page.setting.port.about: 本页面使用的端口，仅限本机访问。0 表示任选空闲端口。
page.setting.keepDays: 任务和报告的保留天数
page.setting.keepDays.about: 更早的会被删除，0 表示永久保留。
page.preset: 预设
page.preset.about: "{{.N}} 次，共 {{.Total}}"
page.preset.quick: 快速
page.preset.standard: 标准
page.preset.patient: 耐心
page.preset.outage: 应对长时间故障

page.yes: 确定
page.sending: 正在发送…
page.settings.allowed: 可以填写：{{.Allowed}}。
page.settings.refused: 无法采用：{{.Cause}}。
page.settings.port-taken: 这个端口不可用，因此没有保存：{{.Cause}}
page.settings.warning: 注意：{{.Cause}}。
page.settings.problem: "{{.What}}原因：{{.Cause}}。"
page.settings.in-force: 当前生效：{{.Value}}。按 Esc 可还原。
page.settings.unsaved: 尚未保存，按回车键保存。
page.refusal.not-changed: 设置保持原样

page.mode.recover: 智能体陷入循环或遇到服务故障时，在限度内自动让它继续工作。
page.mode.observe.suits: 适合初次试用，或你就守在旁边。
page.mode.pause.suits: 适合你在附近、想自己拿主意。
page.mode.recover.suits: 适合无人值守的任务，比如通宵运行。

page.settings.recover: 自动恢复的限度
page.settings.recover.idle: 以下设置只在自动恢复模式下生效；但“最长等待”在暂停模式下也会限定只在等待的循环，请求卡住时任何模式都会提醒你。
page.setting.recover.attempts: 连续尝试次数
page.setting.recover.attempts.about: 连续引导或续写多少次后才需要你介入，有进展就重新计数。0 表示立即暂停。
page.setting.recover.patience: 最长等待
page.setting.recover.patience.about: 遇到一次服务故障、额度用尽或目标空转时最多等多久，包括最初的几次重试。它也限定只在等待的循环能持续多久（暂停模式下同样适用），以及 DSH 崩溃后多久之内任务还会自动继续。
page.setting.recover.interval: 两次尝试的最长间隔
page.setting.recover.interval.about: 等待期间使用；服务商要求等更久时以其为准。
page.setting.recover.silence: 多久无输出算卡住
page.setting.recover.silence.about: 请求这么久都没有新的 token 就算卡住。自动恢复会重新发送，下一次的时限加倍。0 表示关闭。
page.setting.budget.tokens: Token 预算
page.setting.budget.tokens.about: 从你上一条消息起，或在定时任务的一次触发中，智能体及其子智能体最多可用多少 token，例如 2M 或 50万。超出后，观察模式只提醒，其他模式会暂停智能体。缓存读取不计入。0 表示关闭。
page.setting.budget.daily: 每日上限
page.setting.budget.daily.about: 所有智能体在任意 24 小时内合计最多可花多少钱。超出后，观察模式只提醒一次，其他模式会暂停所有智能体。0 表示关闭。

page.settings.cost: 费用
page.setting.currency: 货币
page.setting.currency.about: 用于费用、价格和每日上限。更改货币不会换算你填写的数字。
page.setting.currency.system: 自动（{{.Currency}}）
page.setting.prices: 价格
page.setting.prices.about: 每百万 token 的价格。你填写的价格优先于内置价格，不分时段，也适用于以往的任务。
page.price.model: 模型
page.price.model.form: 服务商/模型
page.price.input: 输入
page.price.cached: 缓存输入
page.price.output: 输出
page.price.save: 保存
page.price.edit: 修改
page.price.edit.of: 修改 {{.Model}} 的价格
page.price.remove: 移除你为 {{.Model}} 填写的价格
page.price.built-in: 内置
page.price.none: 尚无价格
page.price.more: 另有 {{.N}} 个用过的模型未列出，可在上方输入框中选择。
page.price.peak: 内置价格是 DeepSeek 截至 {{.Date}} 的高峰时段价格，其他时段减半。
page.price.malformed: 请按 DSH 中的名称填写“服务商/模型”，例如 deepseek-official/deepseek-flash。
page.price.missing: "{{.Field}}：请填写价格，免费则填 0。"
page.price.invalid: "{{.Field}}：{{.Cause}}。"
page.price.ask: 覆盖这个价格？
page.price.ask.about: "{{.Model}} 现在的价格是 {{.Now}}，你输入的是 {{.Mine}}。"
page.price.ask.yes: 覆盖

page.preview: 最多发送 {{.Requests}} 次请求，共等待 {{.Total}}。
page.preview.none: 不会重试，第一次失败就显示原始错误。
page.preview.off: 自动重试已关闭，这些等待时间都不会用到。
page.preview.then-error: 之后显示原始错误。
page.preview.then-recover: 自动恢复模式会继续尝试，从第一次失败算起最多 {{.Patience}}。
page.preview.then-spare: 之后如果服务商仍不可用，自动恢复模式会改用备用模型。
page.preview.else-error: 其他模式则显示原始错误。
page.preview.no-outage: 不重试时，无论最长等待设为多久，自动恢复也不会等待故障结束。如需等待，请至少允许重试一次。

page.setting.projects: 单独设置模式的项目
page.setting.projects.about: 对文件夹及其子文件夹生效，以离智能体最近的一层为准。其他智能体使用上面的模式。
page.project.folder: 文件夹的完整路径
page.project.malformed: 请输入文件夹的完整路径，例如 ~/shop 或 C:\work\shop。
page.project.mode: "{{.Folder}} 的模式"
page.project.saved: "{{.Project}} 现在单独使用{{.Mode}}模式，不随通用模式改变。"
page.project.general: "{{.Project}} 已改回跟随通用模式，目前是{{.Mode}}。"
page.project.remove: 移除 {{.Folder}}

page.setting.recover.fallback: 备用模型
page.setting.recover.fallback.about: 自动恢复模式下，原服务商不可用期间改用这个模型，写成“服务商/模型”。届时完整的对话会发送给该服务商。
page.spare.gets: "{{.Provider}} 将收到对话内容，包括你的代码和工具的结果，并可能产生费用。"
page.spare.no-list: 连接 DSH 后，这里会列出可选的模型。
page.spare.unknown: 已连接的 DSH 都没有列出这个模型。请检查拼写，或先在 DSH 中添加。
page.setting.recover.keepAwake: 防止电脑睡眠
page.setting.recover.keepAwake.about: 自动恢复模式下的智能体工作或等待期间生效。屏幕仍可能关闭，合上盖子仍会睡眠。

page.overwrite.ask: 覆盖较新的值？
page.overwrite.ask.about: 你开始输入之后，“{{.Name}}”已在别处被修改。现在的值是“{{.Now}}”，你输入的是“{{.Mine}}”。
page.overwrite.ask.yes: 覆盖

page.prune.ask: 删除 {{.What}}？
page.prune.ask.about: 保留天数改为 {{.Days}} 后，更早的记录会立即删除，且无法恢复。
page.prune.ask.yes: 删除
page.prune.reports: "{{.N}} 份报告"

page.exclude: 排除此工具
page.exclude.done: 此工具不再计入任何规则。
page.exclude.undo: 不再排除此工具
page.exclude.undone: 此工具已重新计入规则。
page.exclude.named: 排除 {{.Tool}}
page.exclude.undo.named: 不再排除 {{.Tool}}
page.exclude.ask: 排除 {{.Tool}}？
page.exclude.ask.about: "{{.Tool}} 可以运行任何命令或程序，智能体的大部分工作都靠它完成。排除之后，在所有项目中，通过它进行的构建失败、重复测试和无休止的轮询都不会被任何规则发现。"
page.exclude.ask.yes: 仍然排除

page.settings.push: 你不在电脑旁时
page.setting.push.urls: 推送到手机或群聊
page.setting.push.urls.about: 需要你处理的事也会发到这些地址，支持 ntfy、Bark、Telegram、Slack、飞书、企业微信、钉钉、PushPlus、Server酱、邮件和 webhook。如需代理，请在地址的参数中加上 proxy=http://主机:端口。地址中含有密钥，添加后不再显示。
page.setting.push.detail: 推送详情
page.setting.push.detail.about: 消息中还会包含任务名称，以及等你处理的问题或原因。推送服务能看到这些内容。
page.push.name: "{{.Service}}（第 {{.N}} 个）"
page.push.add: 添加
page.push.remove: 移除
page.push.gone: 这个地址已不在列表中。
page.push.malformed: 请输入以服务名开头的地址，例如 ntfy://ntfy.sh/主题。普通 webhook 请在 https:// 前加上 generic+；钉钉、PushPlus、Server酱分别加上 dingtalk+、pushplus+、serverchan+。
page.push.unusable: 无法识别这个服务，或地址缺少该服务需要的部分。
page.push.ask: 移除 {{.Name}}？
page.push.ask.about: 之后不再向它推送。重新添加时需要再次填写地址。
page.push.ask.yes: 移除
page.push.test: 发送测试消息
page.push.accepted: "{{.Name}}：服务已接收。"
page.push.failed: "{{.Name}}发送失败：{{.Cause}}"
