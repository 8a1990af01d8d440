#include "languages/llvm/glossary/glossary.h"

const GlossaryEntry LLVM_INSTRUCTION_GLOSSARY[] = {
    {"ret", NULL,
     "Leaves the function and hands the value, if any, to the caller. Returning poison is "
     "undefined behaviour only if the result is `noundef`."},
    {"br", NULL,
     "Jumps to a block, or with a condition to the first block if it is true and else to the "
     "second. A condition that is poison or `undef` is undefined behaviour."},
    {"switch", NULL,
     "Jumps to the block of the case that equals the integer, or else to the default. Switching on "
     "poison or `undef` is undefined behaviour."},
    {"indirectbr", NULL,
     "Jumps to the block whose `blockaddress` the pointer holds. Any target outside the list is "
     "undefined behaviour."},
    {"invoke", NULL,
     "Calls a function, then goes on at the `to` block, or at the `unwind` block if it throws. The "
     "result exists only on the first of these edges."},
    {"callbr", NULL,
     "Runs inline assembly that may jump, as `asm goto` does: control goes on at the `to` block or "
     "at one of the listed ones."},
    {"resume", NULL,
     "Goes on unwinding with an exception that a `landingpad` stopped, and so leaves the "
     "function."},
    {"catchswitch", NULL,
     "Offers the exception to each of its `catchpad` handlers in turn, and unwinds further if none "
     "takes it."},
    {"catchret", NULL,
     "Ends the handling of an exception that a `catchpad` took, and goes back to normal control "
     "flow."},
    {"cleanupret", NULL, "Ends the cleanup that a `cleanuppad` began, and goes on unwinding."},
    {"unreachable", NULL,
     "Promises that control never gets here. If it does, that is undefined behaviour, so paths "
     "that lead only here may be deleted."},
    {"fneg", NULL,
     "Flips the sign bit of a floating-point number, even of a zero or a NaN, and changes nothing "
     "else."},
    {"add", NULL,
     "Adds integers, wrapping around on overflow. With `nsw` or `nuw` an overflow gives poison "
     "instead."},
    {"sub", NULL,
     "Subtracts the second integer from the first, wrapping around on overflow. With `nsw` or "
     "`nuw` an overflow gives poison instead."},
    {"mul", NULL,
     "Multiplies integers and keeps the low bits. With `nsw` or `nuw` an overflow gives poison "
     "instead."},
    {"udiv", NULL,
     "Divides unsigned integers, rounding down. A divisor that is zero or poison is undefined "
     "behaviour."},
    {"sdiv", NULL,
     "Divides signed integers, rounding towards zero. A divisor that is zero or poison is "
     "undefined behaviour, and so is dividing the smallest integer by -1."},
    {"urem", NULL,
     "The remainder of an unsigned division. A divisor that is zero or poison is undefined "
     "behaviour."},
    {"srem", NULL,
     "The remainder of a signed division, which has the sign of the dividend. A divisor that is "
     "zero or poison is undefined behaviour, and so is the smallest integer with -1."},
    {"shl", NULL,
     "Shifts left and fills with zeros. Shifting by the bit width or more gives poison."},
    {"lshr", NULL,
     "Shifts right and fills with zeros. Shifting by the bit width or more gives poison."},
    {"ashr", NULL,
     "Shifts right and fills with copies of the sign bit. Shifting by the bit width or more gives "
     "poison."},
    {"and", NULL,
     "Sets each bit that is set in both operands. If either is poison so is the result, even when "
     "the other is zero."},
    {"or", NULL,
     "Sets each bit that is set in either operand. If either is poison so is the result, even when "
     "the other is all ones."},
    {"xor", NULL, "Sets each bit in which the operands differ. With -1 it is a bitwise not."},
    {"fadd", NULL, "Adds floating-point numbers, rounding to the nearest. It never traps."},
    {"fsub", NULL,
     "Subtracts the second floating-point number from the first, rounding to the nearest. It never "
     "traps."},
    {"fmul", NULL, "Multiplies floating-point numbers, rounding to the nearest. It never traps."},
    {"fdiv", NULL,
     "Divides floating-point numbers. Dividing by zero gives an infinity or a NaN, and is not "
     "undefined."},
    {"frem", NULL,
     "The remainder of a floating-point division, with the sign of the dividend, like C's `fmod`."},
    {"icmp", NULL,
     "Compares integers or pointers by its predicate and gives an `i1`, or a vector of them lane "
     "by lane."},
    {"fcmp", NULL,
     "Compares floating-point numbers and gives an `i1`. If either is a NaN, predicates that start "
     "with `o` are false and those with `u` are true."},
    {"trunc", "trunc-to-instruction", "Makes an integer narrower by dropping its high bits."},
    {"zext", "zext-to-instruction",
     "Makes an integer wider by adding zero bits, which keeps its unsigned value."},
    {"sext", "sext-to-instruction",
     "Makes an integer wider by copying its sign bit, which keeps its signed value."},
    {"fptrunc", "fptrunc-to-instruction", "Rounds a floating-point number to a narrower type."},
    {"fpext", "fpext-to-instruction",
     "Converts a floating-point number to a wider type without changing its value."},
    {"fptoui", "fptoui-to-instruction",
     "Converts a floating-point number to an unsigned integer, rounding towards zero. A NaN or a "
     "value that does not fit gives poison."},
    {"fptosi", "fptosi-to-instruction",
     "Converts a floating-point number to a signed integer, rounding towards zero. A NaN or a "
     "value that does not fit gives poison."},
    {"uitofp", "uitofp-to-instruction",
     "Converts an unsigned integer to the nearest floating-point number."},
    {"sitofp", "sitofp-to-instruction",
     "Converts a signed integer to the nearest floating-point number."},
    {"ptrtoint", "ptrtoint-to-instruction",
     "Reads a pointer's bits as an integer, cut or padded with zeros to fit. The object that it "
     "points to counts as escaped."},
    {"ptrtoaddr", "ptrtoaddr-to-instruction",
     "Gives the address in a pointer as an integer. Unlike `ptrtoint` it does not hand on the "
     "right to access the object."},
    {"inttoptr", "inttoptr-to-instruction",
     "Reads an integer as a pointer, cut or padded with zeros to fit. Alias analysis can tell "
     "little about the result."},
    {"bitcast", "bitcast-to-instruction",
     "Reads the same bits as another type of the same size, as a store and then a load would."},
    {"addrspacecast", "addrspacecast-to-instruction",
     "Converts a pointer to another address space, which may change its bits. Where the target "
     "cannot represent it there, the result is poison."},
    {"getelementptr", NULL,
     "Computes an address and touches no memory. The first index steps over whole values of the "
     "type, and each further one picks a field or an element inside it."},
    {"select", NULL,
     "Gives the second operand if the condition is true, and else the third. Poison in the operand "
     "that is not picked does no harm; a poison condition gives poison."},
    {"extractelement", NULL, "Reads one lane of a vector. An index past the end gives poison."},
    {"insertelement", NULL,
     "Gives a copy of a vector with one lane replaced. An index past the end gives poison."},
    {"shufflevector", NULL,
     "Builds a vector from the lanes of two others, which the constant mask numbers as if they "
     "were joined. A poison mask element gives a poison lane."},
    {"extractvalue", NULL, "Reads a member of a struct or array value, by constant indices."},
    {"insertvalue", NULL, "Gives a copy of a struct or array value with one member replaced."},
    {"freeze", NULL,
     "Turns poison or `undef` into some arbitrary value that is the same for all uses, and passes "
     "any other value through. The result is safe to branch on."},
    {"phi", NULL,
     "Gives the value that is listed for the block that control came from. All phis of a block "
     "take their values at once, on the edge."},
    {"alloca", NULL,
     "Reserves stack memory until the function returns, and gives its address. The memory starts "
     "out uninitialised."},
    {"load", NULL,
     "Reads a value from memory. It is undefined behaviour if the pointer is poison, is less "
     "aligned than stated, or does not point to enough bytes of a live object."},
    {"store", NULL,
     "Writes a value to memory. It is undefined behaviour if the pointer is poison, is less "
     "aligned than stated, or does not point to enough writable bytes of a live object."},
    {"fence", NULL,
     "Orders the memory accesses around it against those of other threads, by way of atomic "
     "accesses. It touches no memory itself."},
    {"cmpxchg", NULL,
     "Atomically stores the new value if memory holds the expected one, and gives the old value "
     "and whether it did. The first ordering is for success, the second for failure."},
    {"atomicrmw", NULL,
     "Atomically combines a value in memory with the operand, stores the outcome, and gives the "
     "old value."},
    {"call", NULL,
     "Calls a function. It is undefined behaviour if the calling convention is not the callee's, "
     "or the callee is poison or no function."},
    {"va_arg", NULL,
     "Takes the next argument from a variable argument list, and advances the list. Reading past "
     "the last is undefined behaviour."},
    {"landingpad", NULL,
     "Starts a block where an `invoke` unwinds to, and gives the exception and its selector. Its "
     "clauses say which exceptions stop here."},
    {"catchpad", NULL,
     "Starts a handler of a `catchswitch`. Its arguments tell the personality function which "
     "exceptions it takes, and its token names the handler."},
    {"cleanuppad", NULL,
     "Starts code that runs while the stack unwinds, such as destructors. Its token names that "
     "code up to the `cleanupret`."},
    {0},
};

const GlossaryEntry LLVM_OPERAND_GLOSSARY[] = {
    {"icmp:eq", NULL, "True if the operands are equal."},
    {"icmp:ne", NULL, "True if the operands differ."},
    {"icmp:ugt", NULL, "True if the first is greater, both read as unsigned."},
    {"icmp:uge", NULL, "True if the first is greater or equal, both read as unsigned."},
    {"icmp:ult", NULL, "True if the first is less, both read as unsigned."},
    {"icmp:ule", NULL, "True if the first is less or equal, both read as unsigned."},
    {"icmp:sgt", NULL, "True if the first is greater, both read as signed."},
    {"icmp:sge", NULL, "True if the first is greater or equal, both read as signed."},
    {"icmp:slt", NULL, "True if the first is less, both read as signed."},
    {"icmp:sle", NULL, "True if the first is less or equal, both read as signed."},
    {"fcmp:oeq", NULL, "True if the operands are equal; false if either is a NaN."},
    {"fcmp:one", NULL, "True if the operands differ; false if either is a NaN."},
    {"fcmp:ogt", NULL, "True if the first is greater; false if either is a NaN."},
    {"fcmp:oge", NULL, "True if the first is greater or equal; false if either is a NaN."},
    {"fcmp:olt", NULL, "True if the first is less; false if either is a NaN."},
    {"fcmp:ole", NULL, "True if the first is less or equal; false if either is a NaN."},
    {"fcmp:ord", NULL, "True if neither operand is a NaN."},
    {"fcmp:uno", NULL, "True if either operand is a NaN."},
    {"fcmp:ueq", NULL, "True if the operands are equal, or either is a NaN."},
    {"fcmp:une", NULL, "True if the operands differ, or either is a NaN. This is C's `!=`."},
    {"fcmp:ugt", NULL, "True if the first is greater, or either is a NaN."},
    {"fcmp:uge", NULL, "True if the first is greater or equal, or either is a NaN."},
    {"fcmp:ult", NULL, "True if the first is less, or either is a NaN."},
    {"fcmp:ule", NULL, "True if the first is less or equal, or either is a NaN."},
    {"atomicrmw:xchg", NULL, "Stores the operand in place of the old value."},
    {"atomicrmw:add", NULL, "Stores the old value plus the operand, wrapping around."},
    {"atomicrmw:sub", NULL, "Stores the old value minus the operand, wrapping around."},
    {"atomicrmw:and", NULL, "Stores the bitwise and of the old value and the operand."},
    {"atomicrmw:nand", NULL,
     "Stores the complement of the bitwise and of the old value and the operand."},
    {"atomicrmw:or", NULL, "Stores the bitwise or of the old value and the operand."},
    {"atomicrmw:xor", NULL, "Stores the bitwise exclusive or of the old value and the operand."},
    {"atomicrmw:max", NULL, "Stores the greater of the old value and the operand, read as signed."},
    {"atomicrmw:min", NULL, "Stores the lesser of the old value and the operand, read as signed."},
    {"atomicrmw:umax", NULL,
     "Stores the greater of the old value and the operand, read as unsigned."},
    {"atomicrmw:umin", NULL,
     "Stores the lesser of the old value and the operand, read as unsigned."},
    {"atomicrmw:fadd", NULL, "Stores the floating-point sum of the old value and the operand."},
    {"atomicrmw:fsub", NULL, "Stores the old floating-point value minus the operand."},
    {"atomicrmw:fmax", NULL,
     "Stores the greater of the old value and the operand, as `llvm.maxnum` picks it."},
    {"atomicrmw:fmin", NULL,
     "Stores the lesser of the old value and the operand, as `llvm.minnum` picks it."},
    {"atomicrmw:fmaximum", NULL,
     "Stores the greater of the old value and the operand, or a NaN if either is one."},
    {"atomicrmw:fminimum", NULL,
     "Stores the lesser of the old value and the operand, or a NaN if either is one."},
    {"atomicrmw:uinc_wrap", NULL,
     "Adds one, but stores zero if the old value has reached the operand."},
    {"atomicrmw:udec_wrap", NULL,
     "Subtracts one, but stores the operand if the old value is zero or above it."},
    {"atomicrmw:usub_cond", NULL,
     "Subtracts the operand, unless that would go below zero: then the value stays."},
    {"atomicrmw:usub_sat", NULL, "Subtracts the operand, and stops at zero."},
    {"cmpxchg:weak", NULL,
     "The exchange may fail even though the values are equal, so it belongs in a loop."},
    {"shl:nuw", NULL, "The result is poison if a set bit is shifted out."},
    {"shl:nsw", NULL,
     "The result is poison if a bit that is shifted out differs from the result's sign bit."},
    {"trunc:nuw", NULL,
     "The result is poison if a dropped bit is set, so `zext` gives the operand back."},
    {"trunc:nsw", NULL,
     "The result is poison if the signed value changes, so `sext` gives the operand back."},
    {"lshr:exact ashr:exact", NULL, "The result is poison if a set bit is shifted out."},
    {"getelementptr:inbounds", NULL,
     "Unless all indices are zero, the result is poison if the base or any step leaves the "
     "allocated object; one past its end still counts. It implies `nusw`."},
    {"getelementptr:nusw", NULL,
     "The result is poison if computing the offset overflows as a signed number, or adding it "
     "wraps around the address space."},
    {"getelementptr:nuw", NULL,
     "The result is poison if computing the offset or adding it overflows as an unsigned number, "
     "so the address cannot go down."},
    {"getelementptr:inrange", NULL,
     "Loading or storing through this pointer outside the given range of byte offsets is undefined "
     "behaviour. That lets a vtable group be split."},
    {"landingpad:cleanup", NULL,
     "Every exception stops here, so that cleanups can run before a `resume`."},
    {"landingpad:catch", NULL, "Exceptions of this type stop here; `null` stands for any type."},
    {"landingpad:filter", NULL,
     "Exceptions whose type is not in this list stop here, as for a C++ exception specification."},
    {"alloca:inalloca", NULL, "The memory holds the arguments of a call, in place on the stack."},
    {"alloca:align", NULL, "The address is a multiple of this many bytes."},
    {"load:align store:align cmpxchg:align atomicrmw:align", NULL,
     "Promises that the address is a multiple of this many bytes. If it is not, that is undefined "
     "behaviour."},
    {"invoke:unwind catchswitch:unwind cleanupret:unwind", NULL,
     "Where control goes with an exception."},
    {0},
};
