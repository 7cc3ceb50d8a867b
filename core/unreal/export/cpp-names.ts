const KEYWORDS = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t
  class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert
  decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline
  int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
  reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this
  thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor
  xor_eq`;

/** Macros of C, the compilers, Windows and Unreal that would replace a member's name. */
const MACROS = `NULL EOF NAN INFINITY errno stdin stdout stderr linux unix near far small interface pascal TRUE FALSE IN
  OUT OPTIONAL CONST VOID DELETE ERROR ABSOLUTE RELATIVE PI HALF_PI TWO_PI INV_PI DELTA BIG_NUMBER SMALL_NUMBER
  KINDA_SMALL_NUMBER INDEX_NONE RESTRICT FORCEINLINE TEXT UPROPERTY USTRUCT UENUM GENERATED_BODY`;

/** What the header itself, or its generated part, needs to keep its meaning. */
const TYPES = `int32 uint8 FVector FRotator FTransform FString FGameplayTag FGameplayTagContainer TSoftClassPtr
  TSoftObjectPtr TEnumAsByte UObject FTableRowBase Super StaticStruct`;

const RESERVED = new Set(`${KEYWORDS} ${MACROS} ${TYPES}`.split(/\s+/));

const isReserved = (name: string): boolean => RESERVED.has(name) || /^([EF]Arcbench|UE_|WITH_|PLATFORM_)/.test(name);

/** A column's member of the row struct. Unreal matches the two in any letter case, so `class` can be `Class`. */
export function memberName(column: string): string {
  const capitalised = column.charAt(0).toUpperCase() + column.slice(1).toLowerCase();
  return [column, capitalised].find((name) => !isReserved(name)) ?? column.toLowerCase();
}
