# Why a push message does not get through.
error.push.url: "push URL {{.Number}} ({{.Service}}): {{.Cause}}"
error.push.unknown-service: no such service is known
error.push.incomplete: the URL lacks a part that its service needs, or has one that it does not take
error.push.sign-in: signing in to the service failed
error.push.redirected: the service redirected the message; give the URL that it leads to
error.push.timeout: the service did not answer in time
error.push.no-host: the host's name could not be looked up
error.push.no-connection: no connection could be made to the service
error.push.hung-up: the service closed the connection
error.push.tls: no secure connection could be made; check the service's certificate, and whether it speaks HTTPS
error.push.rejected: the service did not accept the message; check the URL's key or token
error.push.code: the service refused the message with its error code {{.Code}}
error.push.stranger: the answer is not the service's own; check the address, and whether a sign-in page stands before it
error.push.retired: only the retired connectors of Teams are known, and they no longer deliver
error.push.proxy-address: the proxy must be an address such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080
error.push.proxy: the proxy could not be reached, or did not connect to the service
error.push.mail-proxy: mail cannot be sent through a proxy
error.push.mail-refused: the mail server refused for good; check the URL's password and addresses

# The file of unsent messages
error.outbox.read: "the alerts that waited cannot be read: {{.Cause}}"
error.outbox.write: "the alerts that wait are in memory only: {{.Cause}}"
error.outbox.damaged: "{{.Path}} was damaged, and the alerts that waited in it are lost"
error.outbox.newer: a newer Unstuck wrote it, so it is left as it is; update Unstuck
