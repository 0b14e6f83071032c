#pragma once

namespace hebbian
{

/// Lets the XML use HebbianColumnDomain, a list of a table's named columns. ParaView's own
/// ArrayListDomain crashes on a column with no name, such as the index that pandas writes.
void RegisterColumnDomain();

}
