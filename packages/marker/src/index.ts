export { type Decoded, decodeMarker, decodeTag, encodeMarker, encodeTag } from "./codec.js";
export { type FitOptions, type Fitted, fitMarker, MAX_BODY_BYTES } from "./fit.js";
export type {
  Accepted,
  FixedBy,
  History,
  Marker,
  OtherPlace,
  Overflow,
  PassSpend,
  PastReview,
  PastThread,
  SecondReading,
  Severity,
  Spend,
  StoredFinding,
  StoredLead,
  Subject,
  Summary,
  Tag,
  UnreadParts,
} from "./marker.js";
export { belongsTo, type Memory, type Recalled, recall } from "./recall.js";
export { bySeverity, moreSevere } from "./severity.js";
