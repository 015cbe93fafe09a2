"""The design of conditional.zr, served in the protocol of `zrule conform`."""

import json
import sys
from dataclasses import asdict, dataclass


@dataclass
class Employee:
    type: str
    salary: int
    commission: int
    bonus: int

    def pay_amount(self) -> int:
        if self.type == "engineer":
            return self.salary
        if self.type == "salesman":
            return self.salary + self.commission
        return self.salary + self.bonus


for line in sys.stdin:
    state = json.loads(line)["state"]
    employee = Employee(state["type"], int(state["salary"]), int(state["commission"]), int(state["bonus"]))
    pay = employee.pay_amount()
    print(json.dumps({"state": asdict(employee), "outputs": {"pay": pay}}), flush=True)
