# Saving them
error.settings.not-saved: 更改未能保存
error.settings.not-saved.keys: "{{.What}}（{{.Keys}}）：{{.Path}}：{{.Cause}}"
error.settings.unchanged: 没有做任何更改：{{.Cause}}
error.settings.unchanged.at: 没有做任何更改：{{.Path}}：{{.Cause}}
error.settings.not-a-file: 这不是普通文件
error.settings.locked: 另一个进程一直锁着它
error.settings.unwritable: 这项更改会影响文件的其他内容或超出文件的限制，请手动编辑

# A lost file
error.settings.lost: 设置文件不存在或内容为空
error.settings.lost.folder-link: "{{.What}}：{{.Path}} 是一个失效的链接。请恢复它指向的文件夹；如果想从默认设置重新开始，请删除这个链接"
error.settings.lost.file-link: "{{.What}}：{{.Path}} 是一个失效的链接。请恢复它指向的文件；如果想从默认设置重新开始，请删除这个链接和 {{.Copy}}"
error.settings.lost.no-copy: "{{.What}}：{{.Path}}。上一次有效设置的副本也无法读取。请放回该文件；如果想从默认设置重新开始，请删除它和 {{.Copy}}"
error.settings.lost.copy: "{{.What}}：{{.Path}}。修改任意一项设置，即可按上一次有效的设置重新写入；如果想从默认设置重新开始，请删除它和 {{.Copy}}"

# Reading the file
error.settings.large: 文件超过了 {{.Limit}} KB
error.settings.not-utf8: 第 {{.Line}} 行不是 UTF-8 文本，请将文件另存为 UTF-8
error.settings.not-a-mapping: "第 {{.Line}} 行：每行应写成“mode: observe”这样的形式"
error.settings.many-keys: 第 {{.Line}} 行：设置项超过了 {{.Limit}} 个
error.settings.second-document: 第 {{.Line}} 行：出现了第二个 YAML 文档，请删掉 --- 这一行
error.settings.not-yaml: 第 {{.Line}} 行不是有效的 YAML，请检查缩进、引号和括号（解析器提示：{{.Cause}}）
error.settings.bare-url: 第 {{.Line}} 行：写在 [ 和 ] 之间的地址需要加引号，列表也要以 ] 结尾，例如 ["ntfy://ntfy.sh/主题?priority=high"]
error.settings.newer: 第 {{.Line}} 行：版本 {{.Theirs}} 来自更新的 Unstuck，当前只能读取版本 {{.Ours}}，请升级 Unstuck
error.settings.version: 第 {{.Line}} 行：version 不能是 {{.Value}}；可以填写：{{.Ours}}
error.settings.twice: 第 {{.Line}} 行：{{.Key}} 在第 {{.First}} 行另有一个值，请删掉其中一处

# A value that is refused
error.settings.invalid: "{{.Key}} 不能是 {{.Value}}；可以填写：{{.Allowed}}"
error.settings.invalid.secret: "{{.Key}} 的值无效；可以填写：{{.Allowed}}"
error.settings.unclear: "{{.Key}} 不能是 {{.Value}}：{{.Cause}}"
error.settings.unclear.dot: 点号既可能是千位分隔符，也可能是小数点，请改用不带点号的写法
error.settings.other-currency: 金额的币种是 {{.Marked}}，而当前货币是 {{.Currency}}，Unstuck 不做换算。请把货币设为 {{.Marked}}，或改填 {{.Currency}} 金额
error.settings.marked: "{{.Key}} 是 {{.Value}}，而 Unstuck 不做换算。请先把 {{.Key}} 改成不带货币符号的写法"
error.settings.price.form: 需要三个价格，写法是“服务商/模型=输入/缓存输入/输出”
error.settings.price.model: "{{.Model}} 应按 DSH 中的名称写成“服务商/模型”，例如 deepseek-official/deepseek-flash"
error.settings.price.number: "{{.Value}} 不是 0 到 1,000,000 之间的价格，例如 2 或 0.04"
error.settings.price.twice: "{{.Model}} 出现了两次，请只保留一个"
error.settings.price.mixed: 价格中既有 CNY 又有 USD，而 Unstuck 不做换算。请统一使用一种货币
error.settings.price.many: 最多只能为 {{.Limit}} 个模型设置价格
error.settings.unclear.unit: 每个数字都要带上自己的单位，例如 1m 30s
error.settings.misspelt: 没有名为 {{.Key}} 的设置，是不是想写 {{.Meant}}？
error.settings.unknown: 没有名为 {{.Key}} 的设置；可以填写：{{.Keys}}
error.settings.project.path: 这不是文件夹的完整路径
error.settings.project.mode: 项目的模式不能是 {{.Value}}；可以填写：observe、pause、recover 或 default

# What each setting allows
allowed.mode: observe、pause 或 recover
allowed.switch: true 或 false（也可以写 on、off、yes、no）
allowed.language: system、en 或 zh-CN
allowed.rules: all、none，或以下任意几项：{{.Rules}}
allowed.number: "{{.Least}} 到 {{.Most}} 之间的整数"
allowed.zero: "{{.Allowed}}（0 表示{{.Meaning}}）"
allowed.zero.port: 任选空闲端口
allowed.zero.keep: 永久保留
allowed.zero.pause: 立即暂停
allowed.tokens: 0（关闭），或不超过 1000000M 的整数，例如 2M、500k 或 50万
allowed.ceiling: 0（关闭），或不超过 1,000,000 的金额，例如 20 或 2.50
allowed.currency: system、CNY 或 USD
allowed.prices: none，或最多 {{.Limit}} 项“服务商/模型=输入/缓存输入/输出”，例如 relay/some-model=2/0.2/8
allowed.prices.file: 最多 {{.Limit}} 个模型，各带三个价格（输入、缓存输入和输出），例如 {{.Example}}
allowed.wait: 带单位的时长（1ms 到 24h），例如 90s 或 5m
allowed.wait-or-off: 0（关闭），或带单位的时长（1ms 到 {{.Longest}}），例如 5m 或 2h
allowed.waits: 1 到 {{.Limit}} 个带单位的时长（1ms 到 24h），例如 2s,5s,1m30s
allowed.names: none，或最多 {{.Limit}} 个用逗号分隔的{{.Names}}，不带引号或方括号，每个不超过 {{.Length}} 字节
allowed.names.tools: 工具名
allowed.names.codes: 错误代码
allowed.model: none，或按 DSH 中的名称写成“服务商/模型”，例如 openrouter/qwen/qwen3-coder
allowed.projects: none，或最多 {{.Limit}} 个不同文件夹的完整路径，各带 observe、pause 或 recover，例如 ~/shop=pause
allowed.projects.file: 最多 {{.Limit}} 个不同文件夹的完整路径，各带 observe、pause 或 recover，例如 {{.Example}}
allowed.urls: none，或最多 {{.Limit}} 个 shoutrrr 地址，每个不超过 {{.Length}} 字节，例如 ntfy://ntfy.sh/主题，或在 webhook 地址前加上 generic+

# A value that cannot do what was meant
warning.tool-pattern: "{{.Key}} 只按完整名称匹配，{{.Value}} 不会匹配任何工具；请逐个写出工具名"
warning.tool-misspelt: "{{.Key}} 只按完整名称匹配，{{.Value}} 不会匹配工具 {{.Tool}}"
warning.code-pattern: "{{.Key}} 只按完整代码匹配，{{.Value}} 不会匹配任何错误；请逐个写出代码"
warning.no-folder: 这台电脑上没有文件夹 {{.Folder}}
warning.folder-unreachable: 无法访问文件夹 {{.Folder}}
warning.marked: 当前货币是 {{.Marked}} 而不是该语言默认的 {{.Usual}}，仅仅因为有金额带着它的符号。要保持不变，请把货币设为 {{.Marked}}
warning.unconverted: 每日上限和自定义价格的数字保持不变，现在按 {{.Currency}} 计。Unstuck 不做换算，请核对这些数字
warning.port: 浏览器会拒绝打开端口 {{.Port}}，请换一个，例如 {{.Other}}
