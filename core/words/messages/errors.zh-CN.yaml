error.detail: "{{.What}}：{{.Cause}}"
error.detail.at: "{{.What}}：{{.Path}}：{{.Cause}}"
error.line: 第 {{.Line}} 行：{{.Cause}}
error.read: 无法读取 {{.Path}}：{{.Cause}}
error.write: 无法写入 {{.Path}}：{{.Cause}}

# Agents
error.agent.not-paused: 这个智能体没有处于暂停状态
error.agent.not-working: 这个智能体没有在工作
error.agent.not-stopped: 这个智能体没有处于暂停或中断状态
error.session.archived: 该会话已归档，DSH 不允许它继续；请先在 DSH 中取消归档
error.session.held: 另一个 DSH 进程正在使用该会话
error.session.not-loaded: DSH 无法加载该会话
error.session.loading: DSH 尚未加载完该会话；加载后智能体就会继续
error.dsh.frozen: "进程 {{.PIDs}} 没有响应"
error.agent.not-waiting: 这次重试已不在等待
error.agent.long-instruction: 指令有 {{.Length}} 个字符，上限是 {{.Limit}} 个，因此没有发送
error.agent.too-many: 正在工作的智能体超过了 {{.Limit}} 个，最新的那些未受守护
error.agent.long-id: 有一个智能体的 id 超过了 256 字节，未受守护
error.recover.log-format: 有一个会话的日志格式是当前 Unstuck 不认识的；请更新 Unstuck
error.spare.unknown: DSH 或服务商不认识 {{.Spare}}；请从 DSH 列出的模型中选择
error.spare.failed: 发往 {{.Spare}} 的请求失败：{{.Failure}}
error.ceiling.no-price: 不知道 {{.Models}} 的价格

# Connections from DSH
error.plugin.process: DSH 进程 {{.PID}}：{{.Cause}}
error.plugin.skipped: "{{.Cause}}，已跳过"
error.plugin.large-message: 有一条消息超过了 {{.Limit}} MB
error.plugin.slow-message: 一条大消息传得太慢，而其他消息正在等待
error.plugin.half-message: 连接在一条消息传到一半时断开
error.plugin.not-reading: 它不再读取消息，连接已断开
error.plugin.not-json: 有一条消息不是协议规定的 JSON，或嵌套超过了 10000 层
error.plugin.bug: 有一条消息触发了 Unstuck 的缺陷，详情见日志
error.plugin.unknown-type: 它发来了应用不认识的消息类型；请更新 Unstuck
error.plugin.many-connections: 打开的连接超过了 {{.Limit}} 个
error.plugin.many-processes: 已连接的 DSH 进程超过了 {{.Limit}} 个
error.plugin.no-hello: 有一个连接没有以 hello 开始
error.version.restart: DSH 进程 {{.PID}} 运行的是另一个版本 Unstuck 的插件。DSH Web 会在几秒内自行加载配套的插件；如果此提示没有消失，请重启该 DSH
error.version.bundle: DSH 进程 {{.PID}} 运行的是另一个版本 Unstuck 的插件，profile {{.Profile}} 中装有这样的 bundle。请在 DSH 的插件页面移除 dsh-unstuck，再运行“unstuck install”，或添加当前版本的 bundle 并重启该 DSH
error.version.install: DSH 进程 {{.PID}} 运行的是另一个版本 Unstuck 的插件。请在它所在的机器上把 DSH_HOME 设为 {{.Home}}，运行当前版本的“unstuck install”；如果那个插件更新，请退出 Unstuck 并启动新版本
error.plugin.no-proof: 应用无法向 DSH 证明自己的身份：{{.Cause}}

# The socket
error.socket.not-running: 应用没有运行，请用“unstuck”启动
error.socket.not-answering: 应用没有响应
error.quit.lost: 应用已退出，但有内容未能保存：{{.Cause}}
error.socket.long-path: "{{.Path}} 超过了套接字路径 {{.Limit}} 字节的上限"
error.socket.foreign: "{{.Path}} 属于另一个用户"

# The desktop
error.desktop.no-notifier: 应用当前没有托盘，因此不显示通知
error.desktop.none: 没有可显示托盘图标的桌面
error.desktop.not-graphical: 当前不是图形界面的登录会话
error.desktop.no-bus: 没有会话总线：{{.Cause}}
error.desktop.silent-bus: 会话总线没有响应：{{.Cause}}
error.desktop.bus-gone: 会话总线已断开
error.desktop.no-taskbar: 当前会话没有任务栏
error.desktop.service: 服务和 SSH 会话没有桌面
error.desktop.no-cgo: "{{.What}}：这个 macOS 版本在构建时未启用 cgo"
error.desktop.no-watcher: 这个桌面上没有能显示托盘图标的程序：会话总线上找不到 {{.Watcher}}

# Launch at login
error.login.read: 无法读取登录启动项：{{.Cause}}
error.login.write: 无法写入登录启动项：{{.Cause}}
error.login.remove: 无法移除登录启动项：{{.Cause}}
error.login.no-executable: 找不到当前的可执行文件：{{.Cause}}
error.login.no-program: 其中没有指定程序
error.login.malformed: 其中的 Exec 行格式有误：{{.Cause}}
error.login.launchctl: launchctl enable：{{.Cause}}：{{.Output}}
error.login.long-path: 路径 {{.Path}} 太长，Windows 无法启动；请把 Unstuck 移到较短的路径
error.login.odd-path: 登录启动项无法使用 {{.Path}}，其中含有控制字符或不是 UTF-8；请改名
error.login.temporary: 当前这份 Unstuck 是临时副本，无法设为登录时启动
error.login.temporary.install: 请用“go install ./cmd/unstuck”或发行版安装，再从安装好的那份开启
error.login.temporary.move: 请把 Unstuck 移到“应用程序”文件夹，再从那里打开
error.login.temporary.extract: 请先解压 zip 文件，再从解压出的文件夹启动 Unstuck
