# The frame
page.nav: 导航
page.skip: 跳到正文
page.now: 当前
page.reports: 报告
page.scan: 历史会话
page.doctor: 诊断
page.settings: 设置
page.connected: DSH 已连接
page.disconnected: DSH 未连接
page.mode.observe: 发现循环时提醒你和智能体，任务照常继续。
page.mode.pause: 智能体陷入循环时会被暂停，等你确认后再继续。
page.mode.general: 通用模式
page.mode.own: 单独设置模式的项目：{{.Projects}}
page.offline: 无法通过此地址连接 Unstuck，以下内容可能不是最新的。如果它已退出，重新启动后页面会自动更新；如果端口已更改，请在托盘菜单中选择“打开”，或运行“unstuck open”。
page.frozen: Unstuck 没有响应，以下内容可能不是最新的。它恢复响应后页面会自动更新。
page.moved: Unstuck 仍在运行，页面已移到另一个端口：
page.unanswered: Unstuck 还没有响应。它恢复后仍可能执行这次操作。
page.not-read: 无法连接 Unstuck 或它没有响应，内容未能更新。
page.not-copied: 浏览器不允许复制，请选中文字后手动复制。
page.no-script: 此页面需要启用 JavaScript 才能实时更新、切换页面和进行操作。
page.unreachable: 无法连接 Unstuck，请在它恢复后重试。
page.demo: 这是演示。
page.demo.about: 智能体由脚本模拟，不会改动你真实的会话、设置和报告。
page.loading: 正在读取…
page.copied: 已复制
page.cancel: 取消
page.home: 回到首页
page.list.separator: 、
page.list.and: "和 "
page.list.more: "{{.List}} 及另外 {{.N}} 个项目"

# Times. A layout is written as Go's reference date, January 2, 2006.
page.time.today: 今天 {{.Time}}
page.time.day-layout: 1月2日
page.time.date-layout: 2006年1月2日
page.time.hours: "{{.N}} 小时"
page.time.minutes: "{{.N}} 分钟"
page.time.seconds: "{{.N}} 秒"

# Doctor
page.doctor.about: 检查各项配置是否正常，并给出解决办法。
page.check-again: 重新检查
page.checked: 已更新。
page.doctor.copy: 复制诊断信息
page.doctor.ok: 正常：
page.doctor.warning: 警告：
page.doctor.failed: 问题：

# Refusals
page.refusal.signed-out: 请从 Unstuck 打开此页面
page.refusal.signed-out.help: 此浏览器尚未登录。请在托盘菜单中选择“打开”，或在终端中运行：
page.refusal.link-spent: 此链接已失效
page.refusal.link-spent.help: 登录链接只能使用一次，十分钟内有效。请在托盘菜单中选择“打开”，或在终端中运行：
page.refusal.foreign-host: 这不是 Unstuck 的地址
page.refusal.foreign-host.help: 只能通过 127.0.0.1 或 localhost 访问此页面。
page.refusal.foreign-origin: 请求来自其他网站
page.refusal.foreign-origin.help: 只有 Unstuck 自己的页面可以执行此操作。
page.refusal.bad-request: 无法识别这个请求
page.refusal.bad-request.help: 请检查地址，或从导航重新进入。
page.refusal.not-found: 页面不存在
page.refusal.not-found.help: 地址可能有误。
page.refusal.no-report: 这份报告已不存在
page.refusal.no-report.help: 它已被删除，或已超过保留天数。
page.refusal.no-finding: 这条结果已不存在
page.refusal.no-finding.help: 检查结果不会保存，重新检查历史会话即可再次看到。
page.refusal.too-many-tabs: 打开的标签页太多
page.refusal.too-many-tabs.help: 请关闭一些 Unstuck 标签页。
page.refusal.failed: 操作未成功
page.refusal.failed.help: 原因如下。
page.refusal.too-large: 内容太长，无法发送
page.refusal.too-large.help: 表单内容不能超过 2 MB。
page.refusal.too-late: 这次暂停或等待已经结束
page.refusal.not-excludable: 这个名称无法加入排除列表
