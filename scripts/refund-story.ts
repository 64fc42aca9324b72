// The change that the demo and the screenshot have reviewed.
export const FILE = "src/refund.ts";
export const KEY_LINE = "    const idempotencyKey = randomUUID();";
export const FIXED_LINE = '    const idempotencyKey = "refund-" + order.id;';

export const BEFORE = `export async function refund(order: Order): Promise<void> {
  await gateway.refund(order.chargeId);
}
`;
export const WITH_RETRIES = `export async function refund(order: Order): Promise<void> {
  for (let attempt = 0; attempt < 3; attempt++) {
${KEY_LINE}
    const reply = await gateway.refund(order.chargeId, { idempotencyKey });
    if (!reply.timedOut) return;
  }
  throw new RefundTimeout(order.id);
}
`;

export const DEFECT = {
  path: FILE,
  start_line: 3,
  end_line: 3,
  quote: KEY_LINE,
  severity: "blocker",
  message: "A retry refunds twice",
  harm: "Each attempt sends a new key, so a refund that went through but timed out is paid again.",
  suggestion: FIXED_LINE,
};
