"""The vending machine, with the fault that the first argument names. With `tcp`, it serves a port that it prints."""

import os
import signal
import socket
import sys
import time

CHANGES = {"5ct": 5, "10ct": 10, "mars": -10, "twix": -15, "snickers": -25}
fault = sys.argv[1] if len(sys.argv) > 1 else ""


def answers(lines):
    credit = 0
    for count, line in enumerate(lines):
        symbol = line.strip()
        if fault in ("SIGINT", "SIGKILL") and count == 500:
            with open("zrule.pid", encoding="utf-8") as file:
                os.kill(int(file.read()), getattr(signal, fault))
            time.sleep(60)
        if fault == "slow" and count == 100:
            time.sleep(0.3)
        if symbol == ("clear" if fault == "clear" else "reset") and fault != "no-reset":
            credit = credit % 10 if fault == "leaky" else 0
            if fault == "chatty":
                yield "done"
            continue
        if credit == 15 and symbol == "twix" and fault == "hangs":
            time.sleep(60)
        if credit == 15 and symbol == "twix" and fault == "dies":
            sys.exit("the spiral is stuck")
        change = CHANGES[symbol]
        is_legal = credit <= 25 if change > 0 else credit + change >= 0
        credit += change if is_legal or (fault == "counts" and change > 0) else 0
        if fault == "counts":
            yield str(credit)
        else:
            yield "OK" if is_legal else "NO" if fault == "other" else "NOK"


if "tcp" in sys.argv:
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        print(server.getsockname()[1], flush=True)
        while True:
            with server.accept()[0] as connection, connection.makefile() as requests:
                for answer in answers(requests):
                    connection.sendall(answer.encode() + b"\r\n")
else:
    for answer in answers(sys.stdin):
        print(answer, flush=True)
