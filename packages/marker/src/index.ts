export { type Decoded, decodeMarker, decodeTag, encodeMarker, encodeTag } from "./codec.js";
export { type FitOptions, type Fitted, fitMarker, MAX_BODY_BYTES } from "./fit.js";
export type {
  Accepted,
  FixedBy,
  Marker,
  OtherPlace,
  Overflow,
  PassSpend,
  SecondReading,
  Spend,
  StoredFinding,
  StoredLead,
  Subject,
  Summary,
  Tag,
  UnreadParts,
} from "./format.js";
export {
  belongsTo,
  type History,
  type Memory,
  type PastReview,
  type PastThread,
  type Recalled,
  recall,
} from "./recall.js";
export { bySeverity, moreSevere, type Severity } from "./severity.js";
