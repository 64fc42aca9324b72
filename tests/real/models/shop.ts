import { createRepo, type TestRepo } from "@demur/testkit/git";

export const RATES = {
  "src/rates.ts": "export function rateFor(country: string): number {\n  return RATES[country] ?? 0;\n}\n",
};

/** `count` lines of code, in functions of ten. No line is part of another, in this file or one with another `name`. */
export function linesOfCode(name: string, count: number): string[] {
  return Array.from({ length: count / 10 }, (_, index) => `${name}${index}`).flatMap((id) => [
    `/** Settles an order from ${id}, and returns what the customer was charged. */`,
    `export async function settle_${id}(order: Order, gateway: Gateway): Promise<number> {`,
    `  const ${id}Items = order.items.filter((item) => item.quantity > 0);`,
    `  if (${id}Items.length === 0) throw new Error("The order is empty.");`,
    `  const ${id}Net = sum(${id}Items.map((item) => item.price * item.quantity));`,
    `  const ${id}Total = Math.round(${id}Net * (1 + rateFor(order.country)));`,
    `  await gateway.charge(order.customer, ${id}Total);`,
    `  await record({ kind: "${id}", order: order.id });`,
    `  return ${id}Total;`,
    `} // ${id}.`,
  ]);
}

/** A branch that adds these files, each given by its lines. */
export function branchAdding(files: Record<string, readonly string[]>): TestRepo {
  const repo = createRepo();
  repo.commit(RATES);
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit(Object.fromEntries(Object.entries(files).map(([path, lines]) => [path, `${lines.join("\n")}\n`])));
  return repo;
}
