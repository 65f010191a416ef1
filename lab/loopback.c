/* Preloaded into YARN's processes. The shuffle handler and the masters of Tez and MapReduce listen on every
 * interface whatever the settings say, so this binds each IPv4 socket to loopback instead. */
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int socket, const struct sockaddr *wanted, socklen_t length) {
  struct sockaddr_in loopback;
  if (wanted->sa_family == AF_INET) {
    loopback = *(const struct sockaddr_in *)wanted;
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    wanted = (const struct sockaddr *)&loopback;
  }
  return (int)syscall(SYS_bind, socket, wanted, length);
}
