doctor.failed: 有检查未通过
doctor.app.running: Unstuck {{.Version}} 正在运行。
doctor.app.other: 正在运行的是 Unstuck {{.Version}}，与此命令的版本不同。
doctor.app.other.fix: 运行“unstuck quit”，然后重新启动 Unstuck。
doctor.app.stopped: Unstuck 没有运行，DSH 目前不受守护。
doctor.app.stopped.fix: 运行“unstuck”启动它。运行“unstuck autostart on”可在每次登录时自动启动。

doctor.problem.storage: 报告数据库有问题：{{.Detail}}
doctor.problem.storage.fix: 守护不受影响。如果磁盘已满或数据文件夹只读，请处理后重启 Unstuck。
doctor.problem.damaged: "报告数据库曾损坏：{{.Detail}}"
doctor.problem.damaged.fix: 守护不受影响。如果再次发生，请检查磁盘。
doctor.problem.socket: 套接字不在通常的位置：{{.Detail}}
doctor.problem.socket.fix: DSH 仍能找到它。为 Unstuck 和 DSH 设置更短的 UNSTUCK_HOME 即可恢复。
doctor.problem.port: 页面没有使用所选的端口：{{.Detail}}
doctor.problem.port.fix: 运行“unstuck open”即可打开页面。如需固定地址，请用“unstuck set port 端口号”另选一个空闲端口。
doctor.problem.agents: "有些智能体未受守护：{{.Detail}}。"
doctor.problem.agents.fix: 等其中一些结束后就会恢复。请减少同时启动的数量。
doctor.problem.spare: "备用模型无法使用：{{.Detail}}。"
doctor.problem.spare.fix: 请检查 recover.fallback 设置，以及该服务商在 DSH 中的密钥和余额。
doctor.problem.price: "每日上限漏算了部分花费：{{.Detail}}。"
doctor.problem.price.fix: 请在 prices 设置中补上它的价格。
doctor.problem.frozen: "有一个正在工作的 DSH 已卡死：{{.Detail}}。"
doctor.problem.frozen.fix: 如果一直如此，请结束它后重新启动。
doctor.problem.recover: "对部分智能体，自动恢复只能按暂停模式处理：{{.Detail}}。"
doctor.problem.recover.fix: 在此之前，这些智能体陷入循环时会被暂停，等你处理。
doctor.problem.plugin: 某个 DSH 连接发来的内容被拒绝：{{.Detail}}
doctor.problem.plugin.fix: 运行“unstuck install”并重启 DSH。如果再次出现，请附上这份输出反馈问题。
doctor.problem.version: 应用拒绝了某个 DSH 的插件，因此它未受守护。
doctor.problem.version.fix: "{{.Detail}}。"

doctor.home.found: DSH 的主目录是 {{.Path}}。
doctor.home.unused: DSH 还没有在 {{.Path}} 中运行过。
doctor.home.unused.fix: 请先启动一次 DSH。如果它的文件在别处，请把 DSH_HOME 设为那个文件夹，再运行“unstuck install”。

doctor.patch.unreadable: 无法读取 DSH 的补丁文件：{{.Detail}}
doctor.patch.unreadable.fix: 改正该文件后运行“unstuck install”。
doctor.profile.broken: "profile {{.Profile}} 有文件无法读取，因此无法启动：{{.Detail}}"
doctor.profile.broken.fix: 请修正该文件，再重新启动 DSH。
doctor.plugin.current: 插件已为 DSH 的所有 profile 安装，且是最新的。
doctor.plugin.absent: 插件尚未安装到 DSH。
doctor.plugin.absent.fix: 运行“unstuck install”。
doctor.plugin.outdated: 已安装的插件与当前版本的 Unstuck 不配套，或不在它自己的文件夹中。
doctor.plugin.outdated.fix: 运行“unstuck install”。DSH Web 随后会自行加载新插件；其他 DSH 需要重启。
doctor.plugin.broken: DSH 被设置为加载插件，但插件有文件已丢失。这可能导致 DSH 无法启动。
doctor.plugin.broken.fix: 运行“unstuck install”恢复插件，或运行“unstuck uninstall”不再使用。
doctor.plugin.disabled: 插件在 profile {{.Profile}} 中被停用。
doctor.plugin.disabled.fix: "在 DSH 中启用它，或从该 profile 或 DSH 主目录的 cordis.patch.yml 中删去它的“disabled: true”。"
doctor.bundle.current: 插件已作为 bundle 装入 profile {{.Profile}}，且是最新的。
doctor.bundle.outdated: profile {{.Profile}} 中的 bundle 属于另一个版本的 Unstuck。
doctor.bundle.outdated.fix: 在 DSH 的插件页面移除它，或运行“dsh plugin --profile {{.Profile}} remove dsh-unstuck”。再添加新的 bundle 或运行“unstuck install”，然后重启 DSH。
doctor.bundle.missing: profile {{.Profile}} 列有该 bundle，但它有文件已丢失。这可能导致该 profile 无法启动。
doctor.bundle.missing.fix: 在 DSH 的插件页面移除它，或运行“dsh plugin --profile {{.Profile}} remove dsh-unstuck”，再运行“unstuck install”。

doctor.connection.made: 已连接 {{.Hosts}} 个 DSH 进程。
doctor.connection.none: 没有 DSH 进程连接。
doctor.connection.none.fix: 启动 DSH；如果已在运行，请重启它。两者须以同一用户运行，设置了 UNSTUCK_HOME 时取值也须相同。

doctor.version.tested: Unstuck 已在 DSH {{.Version}} 上测试过。
doctor.version.older: Unstuck 可以配合 DSH {{.Version}} 使用，但测试和新功能都以 {{.Tested}} 为准。
doctor.version.untested: Unstuck 在 DSH {{.Tested}} 上测试过，但没有在 {{.Version}} 上测试过。
doctor.version.untested.fix: 工作正常就无需处理。如有异常，请附上这份输出反馈问题。
doctor.version.unknown: DSH 没有告知其版本。Unstuck 在 {{.Tested}} 上测试过。
doctor.version.unknown.fix: 工作正常就无需处理。反馈问题时请附上“dsh --version”的输出。
doctor.format.newer: DSH 的会话日志格式为 {{.Format}}，而 Unstuck 最高只认识格式 {{.Newest}}。守护和重试照常进行，但不会向这些会话添加提示，也无法读取其日志。
doctor.format.newer.fix: 请升级 Unstuck。在此之前，托盘和页面仍会告知每一次循环。

doctor.rival.none: dsh-retry-guard 和 dsh-auto-retry 均未启用。
doctor.rival.bundle: "{{.Name}} 在 profile {{.Profile}} 中处于启用状态，同一次失败可能被处理两遍。"
doctor.rival.bundle.fix: “unstuck install”可以接管它的设置。之后在 DSH 的插件页面移除它，或运行“dsh plugin --profile {{.Profile}} remove {{.Name}}”，并重启 DSH。
doctor.rival.row: "{{.Path}} 加载了 {{.Name}}，同一次失败会被处理两遍。"
doctor.rival.row.fix: "“unstuck install”可以接管它的设置。之后在该文件中为它的条目加上“disabled: true”。"

doctor.settings.valid: 设置有效。
doctor.settings.invalid: 设置文件有问题：{{.Detail}}
doctor.settings.invalid.fix: 请在文件中改正。改正之前沿用上一次有效的设置，也不会删除任何报告。
doctor.settings.lost: "设置已丢失：{{.Detail}}"
doctor.settings.lost.fix: 处理之前不会删除任何报告。
doctor.settings.unsaved: "有设置更改只在 Unstuck 退出前有效：{{.Detail}}"
doctor.settings.unsaved.fix: 请让该文件及其所在文件夹可写，或腾出磁盘空间，然后再改一次即可保存。
doctor.settings.useless: "有一项设置达不到预期效果：{{.Detail}}。"
doctor.settings.useless.fix: 请在页面上修改，或运行“unstuck set {{.Key}} 新值”。
doctor.settings.folder: 有一个项目单独设置了模式，但{{.Detail}}。
doctor.settings.folder.fix: 如果路径有误，请在“设置”中移除，或运行“unstuck mode default --project 文件夹”。如果它在暂未连接的磁盘或另一台电脑上，可以保留。
doctor.settings.no-detectors: 所有检测规则都已关闭，不会发现任何循环。
doctor.settings.no-detectors.fix: 请在“设置”中打开一些规则，或运行“unstuck set detectors all”。

doctor.notifications.off: 桌面通知已关闭。
doctor.notifications.no-tray: Unstuck 正以无托盘方式运行，不会显示桌面通知。
doctor.notifications.no-tray.fix: 请在桌面环境中启动且不加 --no-tray，或在“设置”中添加推送地址。
doctor.notifications.on: 桌面通知已开启。运行“unstuck doctor --test-notification”可发送一条测试通知。
doctor.notifications.darwin: 桌面通知已开启，在 macOS 上会显示为来自“脚本编辑器”。如果看不到，请在“系统设置 > 通知”中允许“脚本编辑器”，那里没有 Unstuck 这一项。运行“unstuck doctor --test-notification”可发送一条测试通知。
doctor.notifications.windows: 桌面通知已开启，但 Windows 可能不保留通知记录，回来时请看一眼托盘图标。运行“unstuck doctor --test-notification”可发送一条测试通知。

doctor.test: 发送测试通知
doctor.test.about: Unstuck 无法得知桌面是否显示了通知。macOS 上的通知来自“脚本编辑器”，可能需要先允许它；Windows 可能不保留通知记录。
doctor.test.sent: 已发送。如果没有看到，请检查系统的通知设置和勿扰模式。
doctor.test.failed: "未能发送：{{.Detail}}。"

doctor.tray.present: 当前桌面可以显示托盘图标。
doctor.tray.absent: 当前环境无法显示托盘图标：{{.Detail}}
doctor.tray.absent.fix: 没有图标也不影响守护，运行“unstuck open”即可打开页面。在 GNOME 上可安装 AppIndicator 扩展来添加托盘。

doctor.autostart.on: 登录时会启动 {{.Path}}。
doctor.autostart.off: 登录时启动已关闭。
doctor.autostart.gone: 登录时启动指向 {{.Path}}，但该文件已不存在。
doctor.autostart.gone.fix: 运行“unstuck autostart on”改为指向当前程序，或运行“unstuck autostart off”关闭。
doctor.autostart.unreadable: 无法读取登录启动项：{{.Detail}}
doctor.autostart.unreadable.fix: 运行“unstuck autostart on”或“unstuck autostart off”替换它。
