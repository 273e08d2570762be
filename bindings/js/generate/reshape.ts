// Where C has flattened what Rust has, JavaScript gets Rust's shape back.

import type { Field, Header } from "./header.js";

export function reshape(header: Header): void {
  const fieldsOf = (struct: string) => header.structs.get(struct)?.fields ?? [];
  const find = (struct: string, name: string): Field => {
    const field = fieldsOf(struct).find((field) => field.name === name);
    if (!field) throw new Error(`${struct} has no field ${name}`);
    return field;
  };
  for (const report of ["Report", "Report2"]) {
    const [flag, speed] = [find(report, "landed"), find(report, "landed_speed")];
    flag.name = "has_landed";
    speed.name = "landed";
    speed.doc = "The speed at which it landed in this step, 0 or more; undefined if it did not.";
  }

  // A config begins with the fields of a filter, so one is laid over it.
  for (const { name, offset } of fieldsOf("Filter")) {
    if (find("Config", name).offset !== offset) throw new Error("a Config no longer begins as a Filter");
  }
  const filter = { ...find("Config", "size"), name: "filter", type: "Filter", doc: "The parts that it collides with." };
  fieldsOf("Config").splice(1, fieldsOf("Filter").length - 1, filter);
}
