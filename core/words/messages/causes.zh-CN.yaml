# The causes of errors, by their English text with %s for each value; see core/phrase. English needs no file.
"%s: %s": "%s：%s"
"%s (%s): %s: %s": "%s（%s）：%s：%s"
"line %s: %s": "第 %s 行：%s"

# Saving the settings
"the change was not saved": 更改未能保存
"nothing was changed: %s": "没有做任何更改：%s"
"nothing was changed: %s: %s": "没有做任何更改：%s：%s"
"not a regular file": 这不是普通文件
"another process keeps it locked": 另一个进程一直锁着它
"the change would disturb the rest of the file or pass its limits; edit it by hand": 这项更改会影响文件的其他内容或超出文件的限制，请手动编辑

# Reading them
"the file is larger than %s KB": 文件超过了 %s KB
"line %s: not UTF-8 text; save the file as UTF-8": 第 %s 行不是 UTF-8 文本，请将文件另存为 UTF-8
'line %s: expected lines such as "mode: observe"': "第 %s 行：每行应写成“mode: observe”这样的形式"
"line %s: more than %s keys": 第 %s 行：设置项超过了 %s 个
"line %s: a second YAML document; remove the --- line": 第 %s 行：出现了第二个 YAML 文档，请删掉 --- 这一行
"line %s: not valid YAML: %s": 第 %s 行不是有效的 YAML，请检查缩进、引号和括号（解析器提示：%s）
"line %s: version %s is from a newer Unstuck, and this one reads version %s; upgrade Unstuck": 第 %s 行：版本 %s 来自更新的 Unstuck，当前只能读取版本 %s，请升级 Unstuck
"line %s: version cannot be %s; allowed: %s": 第 %s 行：version 不能是 %s；可以填写：%s
"line %s: %s has another value on line %s; remove one of them": 第 %s 行：%s 在第 %s 行另有一个值，请删掉其中一处
"%s cannot be %s; allowed: %s": "%s 不能是 %s；可以填写：%s"
"%s cannot be %s: %s": "%s 不能是 %s：%s"
"a dot may mark thousands or a fraction, so write the number without it": 点号既可能是千位分隔符，也可能是小数点，请改用不带点号的写法
"each number needs its own unit, as in 1m 30s": 每个数字都要带上自己的单位，例如 1m 30s
"%s cannot be what was given; allowed: %s": "%s 的值无效；可以填写：%s"
"unknown setting %s; did you mean %s?": 没有名为 %s 的设置，是不是想写 %s？
"unknown setting %s; allowed: %s": 没有名为 %s 的设置；可以填写：%s

# What each setting allows
"observe, pause or recover": observe、pause 或 recover
"true or false (also on, off, yes, no)": true 或 false（也可以写 on、off、yes、no）
"system, en or zh-CN": system、en 或 zh-CN
"all, none, or any of %s": all、none，或以下任意几项：%s
"a whole number from %s to %s": "%s 到 %s 之间的整数"
"%s (0 means %s)": "%s（0 表示%s）"
"any free port": 任选空闲端口
"for good": 永久保留
"pause at once": 立即暂停
"0 for off, or a whole number up to 1000000M, such as 2M, 500k or 50万": 0（关闭），或不超过 1000000M 的整数，例如 2M、500k 或 50万
"a time from 1ms to 24h with its unit, such as 90s or 5m": 带单位的时长（1ms 到 24h），例如 90s 或 5m
"0 for off, or a time from 1ms to %s with its unit, such as 5m or 2h": 0（关闭），或带单位的时长（1ms 到 %s），例如 5m 或 2h
"1 to %s times from 1ms to 24h with their units, such as 2s,5s,1m30s": 1 到 %s 个带单位的时长（1ms 到 24h），例如 2s,5s,1m30s
"none, or up to %s %s separated by commas, without quotes or brackets and of up to %s bytes each": none，或最多 %s 个用逗号分隔的%s，不带引号或方括号，每个不超过 %s 字节
"none, or PROVIDER/MODEL as DSH names them, such as openrouter/qwen/qwen3-coder": none，或按 DSH 中的名称写成“服务商/模型”，例如 openrouter/qwen/qwen3-coder
"none, or up to %s different folders by their full paths, each with observe, pause or recover, such as ~/shop=pause": none，或最多 %s 个不同文件夹的完整路径，各带 observe、pause 或 recover，例如 ~/shop=pause
"not the full path of a folder": 这不是文件夹的完整路径
"a project's mode cannot be %s; allowed: observe, pause, recover or default": 项目的模式不能是 %s；可以填写：observe、pause、recover 或 default
"tool names": 工具名
"failure codes": 错误代码
"none, or up to %s shoutrrr URLs of up to %s bytes each, such as ntfy://ntfy.sh/TOPIC, or generic+ before a webhook's address": none，或最多 %s 个 shoutrrr 地址，每个不超过 %s 字节，例如 ntfy://ntfy.sh/主题，或在 webhook 地址前加上 generic+

# Values that cannot do what was meant
"%s takes exact names, so %s matches no tool; list each tool by its name": "%s 只按完整名称匹配，%s 不会匹配任何工具；请逐个写出工具名"
"%s takes exact names, so %s does not match the tool %s": "%s 只按完整名称匹配，%s 不会匹配工具 %s"
"%s takes exact codes, so %s matches no failure; list each code": "%s 只按完整代码匹配，%s 不会匹配任何错误；请逐个写出代码"
"there is no folder %s on this machine": 这台电脑上没有文件夹 %s
"browsers refuse to open port %s; choose another, such as %s": 浏览器会拒绝打开端口 %s，请换一个，例如 %s

# DSH's patch files
"%s was left as it is: %s": "%s 未作改动：%s"
"its layout is too unusual to edit safely": 它的写法比较特殊，无法安全地修改
"it has %s rows with the id %s; delete them yourself": 其中有 %s 个 id 为 %s 的条目，请手动删除
"%s; delete the entry on line %s yourself": "%s；请手动删除第 %s 行的条目"
"it is larger than %s MiB": 它超过了 %s MiB
"%s is a broken link: %s": "%s 是失效的链接：%s"
"cannot write %s: %s": 无法写入 %s：%s
"it holds no list, which also stops DSH from starting; write [] in it, or delete it": 其中没有列表，DSH 也会因此无法启动；请在其中写入 []，或删除该文件
"it is not UTF-8 text, so DSH cannot read it either; save it as UTF-8": 它不是 UTF-8 文本，DSH 同样无法读取；请另存为 UTF-8
"line %s: DSH allows only one YAML document": 第 %s 行：DSH 只允许一个 YAML 文档
"line %s: DSH expects a list of patches": 第 %s 行：DSH 需要的是补丁列表
"line %s: DSH expects each patch to be a mapping": 第 %s 行：DSH 要求每个补丁都是键值映射
"line %s: a key appears twice": 第 %s 行：同一个键出现了两次
"the plugin needs a folder of its own, but %s and %s are both taken; rename one": 插件需要一个自己的文件夹，但 %s 和 %s 都已被占用；请将其中一个改名

# Agents and connections
"a session is in a log format that this Unstuck does not know; update Unstuck": 有一个会话的日志格式是当前 Unstuck 不认识的；请更新 Unstuck
"DSH process %s: %s": DSH 进程 %s：%s
"%s; it was skipped": "%s，已跳过"
"a message was larger than %s MB": 有一条消息超过了 %s MB
"a large message came too slowly while others waited": 一条大消息传得太慢，而其他消息正在等待
"the connection ended in the middle of a message": 连接在一条消息传到一半时断开
"it stopped reading, and was disconnected": 它不再读取消息，连接已断开
"a message was not the protocol's JSON, or nested more than 10000 deep": 有一条消息不是协议规定的 JSON，或嵌套超过了 10000 层
"a message set off a bug in Unstuck; its log has the details": 有一条消息触发了 Unstuck 的缺陷，详情见日志
"an agent's id was longer than 256 bytes; it is not guarded": 有一个智能体的 id 超过了 256 字节，未受守护
"it sent a type of message that this app does not know; update Unstuck": 它发来了应用不认识的消息类型；请更新 Unstuck
"more than %s connections are open": 打开的连接超过了 %s 个
"more than %s DSH processes are connected": 已连接的 DSH 进程超过了 %s 个
"a connection did not start with hello": 有一个连接没有以 hello 开始
"a client speaks protocol %s and this app speaks %s; update Unstuck, then run `unstuck install`": 客户端使用协议 %s，而应用使用协议 %s；请更新 Unstuck，再运行“unstuck install”
"the app cannot prove itself to DSH: %s": 应用无法向 DSH 证明自己的身份：%s
"more than %s agents are at work; the newest are not guarded": 正在工作的智能体超过了 %s 个，最新的那些未受守护

# The report database
"reports are not being saved": 报告目前无法保存
"%s: %s: %s": "%s：%s：%s"
"%s, and only the latest %s are kept in memory: %s: %s": "%s，内存中只保留最近的 %s 份：%s：%s"
"the reports database was damaged and has been set aside": 报告数据库已损坏，已被移到一旁
"%s as %s: %s": "%s，现名为 %s：%s"
"%s, and it cannot be set aside: %s": "%s，而且无法移到一旁：%s"
"the database is damaged": 数据库已损坏
"%s: it is empty and its write-ahead log is not": "%s：它是空的，但预写日志不是"
"%s: its version is %s": "%s：它的版本是 %s"
"%s: more than %s reports cannot be read": "%s：无法读取的报告超过了 %s 份"
"reports that cannot be read are skipped": 已跳过无法读取的报告
"%s: %s and %s more": "%s：%s，另有 %s 份"
"reports came faster than they could be stored": 报告产生得太快，来不及保存
"%s: %s can wait, and %s reports or changes to them were lost": "%s：最多可排队 %s 份，已丢失 %s 份报告或对报告的更新"
"its path is too long: it has %s bytes, and SQLite takes %s; set %s to a shorter folder": 路径太长：共 %s 字节，而 SQLite 最多接受 %s 字节；请把 %s 设为较短的文件夹
"another program has locked it: %s": 另一个程序锁住了它：%s
"its folder is read-only: %s": 它所在的文件夹是只读的：%s
"the disk is full or failing: %s": 磁盘已满或出现故障：%s
"the database has version %s, from a newer Unstuck, and this one reads version %s; upgrade Unstuck": 数据库的版本是 %s，来自更新的 Unstuck，当前只能读取版本 %s，请升级 Unstuck
"the report store is closed": 报告数据库已关闭

# The socket
"the app is not running; start it with `unstuck`": 应用没有运行，请用“unstuck”启动
"the app is not answering": 应用没有响应
"%s is longer than the %s bytes that a socket's path may have": "%s 超过了套接字路径 %s 字节的上限"
"%s belongs to another user": "%s 属于另一个用户"

# The desktop
"no desktop for the tray icon": 没有可显示托盘图标的桌面
"this is not a graphical login session": 当前不是图形界面的登录会话
"no session bus: %s": 没有会话总线：%s
"the session bus does not answer: %s": 会话总线没有响应：%s
"the session bus has gone": 会话总线已断开
"this session has no taskbar": 当前会话没有任务栏
"services and SSH sessions have none": 服务和 SSH 会话没有桌面
"%s: this macOS build was made without cgo": "%s：这个 macOS 版本在构建时未启用 cgo"
"nothing on this desktop shows tray icons: %s is not on the session bus": 这个桌面上没有能显示托盘图标的程序：会话总线上找不到 %s

# Launch at login
"cannot read the login entry: %s": 无法读取登录启动项：%s
"cannot write the login entry: %s": 无法写入登录启动项：%s
"cannot remove the login entry: %s": 无法移除登录启动项：%s
"cannot find this executable: %s": 找不到当前的可执行文件：%s
"it names no program": 其中没有指定程序
"its Exec line is malformed: %s": 其中的 Exec 行格式有误：%s
"launchctl enable: %s: %s": launchctl enable：%s：%s
"the path %s is too long for Windows to start: move Unstuck to a shorter one": 路径 %s 太长，Windows 无法启动；请把 Unstuck 移到较短的路径
"a login entry cannot hold %s, which has a control character or is not UTF-8: rename it": 登录启动项无法使用 %s，其中含有控制字符或不是 UTF-8；请改名
"this copy of Unstuck is temporary, so it cannot launch at login": 当前这份 Unstuck 是临时副本，无法设为登录时启动
'install it with "go install ./cmd/unstuck" or from a release, and turn this on from that copy': 请用“go install ./cmd/unstuck”或发行版安装，再从安装好的那份开启
"move Unstuck to the Applications folder, and open it from there": 请把 Unstuck 移到“应用程序”文件夹，再从那里打开
"extract the zip file, and start Unstuck from the extracted folder": 请先解压 zip 文件，再从解压出的文件夹启动 Unstuck

# Acting on an agent
"no such agent is paused": 这个智能体没有处于暂停状态
"no such agent is stopped": 这个智能体没有处于中断状态
"no such retry is waiting": 这次重试已不在等待
"the instruction has %s characters, and the limit is %s; nothing was sent": 指令有 %s 个字符，上限是 %s 个，因此没有发送
"this app shows no notifications, since it runs without a tray": 应用当前没有托盘，因此不显示通知
