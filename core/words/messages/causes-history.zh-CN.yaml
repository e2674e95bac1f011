# A lost settings file
"the settings file is missing or empty": 设置文件不存在或内容为空
"%s: %s is a link that leads nowhere. Bring its folder back or, to start afresh with the defaults, delete the link": "%s：%s 是一个失效的链接。请恢复它指向的文件夹；如果想从默认设置重新开始，请删除这个链接"
"%s: %s. Its last good copy cannot be read either. Put the file back or, to start afresh with the defaults, delete it and %s": "%s：%s。上一次有效设置的副本也无法读取。请放回该文件；如果想从默认设置重新开始，请删除它和 %s"
"%s: %s is a link that leads nowhere. Bring its file back or, to start afresh with the defaults, delete the link and %s": "%s：%s 是一个失效的链接。请恢复它指向的文件；如果想从默认设置重新开始，请删除这个链接和 %s"
"%s: %s. Change any setting to write it again from its last good copy or, to start afresh with the defaults, delete it and %s": "%s：%s。修改任意一项设置，即可按上一次有效的设置重新写入；如果想从默认设置重新开始，请删除它和 %s"

# A damaged database
"%s. All that still reads was carried over (reports: %s, runs: %s). `unstuck dismiss storage` takes this notice away": "%s。仍能读取的内容已全部转入新数据库（%s 份报告，%s 个任务）。运行“unstuck dismiss storage”可关闭此提示"
"%s. What still reads is carried over once the app can write a new one": "%s。等应用能写入新数据库时，会转入仍能读取的内容"
"there is no notice of a damaged database": 没有关于数据库损坏的提示
