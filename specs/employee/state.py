"""The design of state.zr, served in the protocol of `zrule conform`."""

import json
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass


class EmployeeType(ABC):
    @abstractmethod
    def pay_amount(self, employee: "Employee") -> int: ...


class Engineer(EmployeeType):
    def pay_amount(self, employee: "Employee") -> int:
        return employee.salary


class Salesman(EmployeeType):
    def pay_amount(self, employee: "Employee") -> int:
        return employee.salary + employee.commission


class Manager(EmployeeType):
    def pay_amount(self, employee: "Employee") -> int:
        return employee.salary + employee.bonus


@dataclass
class Employee:
    type: EmployeeType
    salary: int
    commission: int
    bonus: int

    def pay_amount(self) -> int:
        return self.type.pay_amount(self)


TYPES = {"Engineer": Engineer(), "Salesman": Salesman(), "Manager": Manager()}

for line in sys.stdin:
    state = json.loads(line)["state"]
    employee = Employee(TYPES[state["type"]], int(state["salary"]), int(state["commission"]), int(state["bonus"]))
    pay = employee.pay_amount()
    after = vars(employee) | {"type": type(employee.type).__name__}
    print(json.dumps({"state": after, "outputs": {"pay": pay}}), flush=True)
