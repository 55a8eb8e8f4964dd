# Packs the C# binding, and uses the package as a game would.

# Uses the .NET SDK that is installed, or puts conda-forge's in build/dotnet.
need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
  has dotnet && return
  if [[ ! -x build/dotnet/lib/dotnet/dotnet ]]; then
    has micromamba || fail "the .NET SDK is needed, or micromamba to fetch it: see https://dotnet.microsoft.com"
    say "fetching the .NET SDK from conda-forge"
    micromamba create -y -q -p "$PWD/build/dotnet" -c conda-forge 'dotnet-sdk=10' >&2
  fi
  export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet PATH=$PWD/build/dotnet/lib/dotnet:$PATH
}

# Leaves Surefoot.VERSION.nupkg in build/nuget.
pack_nuget() {
  local version library
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/CMakeCache.txt)
  rm -rf build/nuget build/csharp/native
  mkdir -p build/nuget build/csharp/native
  for library in build/bindings/c/{libsurefoot_c.so,libsurefoot_c.dylib,surefoot_c.dll}; do
    [[ ! -f $library ]] || cp -L "$library" build/csharp/native/
  done
  dotnet pack bindings/csharp/Surefoot -v quiet --disable-build-servers --source "$PWD/build/nuget" -o build/nuget \
    --artifacts-path build/csharp/artifacts -p:Version="$version" -p:NativeLibrary="$PWD/build/csharp/native/*" >&2
}

# run_from_package FILE...: runs a program in an empty project, outside the checkout, that has only the package.
run_from_package() (
  local project feed=$PWD/build/nuget
  project=$(mktemp -d)
  trap 'rm -rf "$project"' EXIT
  cp "$@" "$project"
  cd "$project"
  cat >Game.csproj <<XML
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net\$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <RestoreSources>$feed</RestoreSources>
    <RestorePackagesPath>obj/packages</RestorePackagesPath>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Surefoot" Version="*" /></ItemGroup>
</Project>
XML
  dotnet build -v quiet --disable-build-servers -o out >build.log || fail "$(cat build.log)"
  cd - >/dev/null
  dotnet "$project/out/Game.dll"
)
